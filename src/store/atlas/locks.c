/* SQLite's locks on the file, taken so that they belong to one descriptor.
 *
 * Its own are POSIX locks, all of which a process loses when it closes any descriptor of the file.
 * An import that looks into every file of a folder does that, and so does GTK's file dialog. These
 * are on the same bytes and follow the same protocol, so other programs see no difference. */
#include "base/linux.h"
#include "store/atlas/atlas-private.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

enum {
    PENDING_BYTE = 0x40000000, /* keeps new readers out while a writer waits for the old */
    RESERVED_BYTE = PENDING_BYTE + 1,
    SHARED_FIRST = PENDING_BYTE + 2,
    SHARED_SIZE = 510,
    WRITER_BYTE = PENDING_BYTE + 1024, /* ours: just past SQLite's */
};

/* It lies after the system's own sqlite3_file. */
typedef struct {
    sqlite3_io_methods methods; /* the system's, but for closing, locking and writing */
    const sqlite3_io_methods *system;
    int descriptor;
    int level; /* SQLITE_LOCK_NONE and so on */
    Atlas *guarded;
    gboolean has_written; /* under this exclusive lock */
} Locks;

static sqlite3_vfs *system_vfs;

static Locks *locks_of(sqlite3_file *file)
{
    return (Locks *)(gpointer)((char *)file + system_vfs->szOsFile);
}

static int set_lock(const Locks *locks, int type, goffset offset, goffset length)
{
    if (linux_lock_range(locks->descriptor, type, offset, length))
        return SQLITE_OK;
    return errno == EAGAIN || errno == EACCES ? SQLITE_BUSY : SQLITE_IOERR_LOCK;
}

/* A commit may wait a minute for readers, and then for its journal to reach the disk. After each
 * wait the file must still be ours. */
static int check_guarded(const Locks *locks)
{
    return !locks->guarded || atlas_check_unchanged(locks->guarded, NULL) ? SQLITE_OK
                                                                          : LOCKS_REFUSAL;
}

static int write_bytes(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    Locks *locks = locks_of(file);
    int status = locks->has_written ? SQLITE_OK : check_guarded(locks);
    locks->has_written = TRUE;
    return status == SQLITE_OK ? locks->system->xWrite(file, bytes, size, offset) : status;
}

static int lock(sqlite3_file *file, int level)
{
    Locks *locks = locks_of(file);
    int status = SQLITE_OK;
    if (level <= locks->level)
        return status;

    if (level == SQLITE_LOCK_SHARED) {
        status = set_lock(locks, F_RDLCK, PENDING_BYTE, 1);
        if (status != SQLITE_OK)
            return status;
        status = set_lock(locks, F_RDLCK, SHARED_FIRST, SHARED_SIZE);
        set_lock(locks, F_UNLCK, PENDING_BYTE, 1);
    } else if (level == SQLITE_LOCK_RESERVED) {
        status = set_lock(locks, F_WRLCK, RESERVED_BYTE, 1);
    } else {
        status = set_lock(locks, F_WRLCK, PENDING_BYTE, 1);
        if (status != SQLITE_OK)
            return status;
        locks->level = SQLITE_LOCK_PENDING;
        status = set_lock(locks, F_WRLCK, SHARED_FIRST, SHARED_SIZE);
    }
    if (status != SQLITE_OK)
        return status;
    locks->level = level;
    locks->has_written = FALSE;
    return level == SQLITE_LOCK_EXCLUSIVE ? check_guarded(locks) : SQLITE_OK;
}

static int unlock(sqlite3_file *file, int level)
{
    Locks *locks = locks_of(file);
    if (level >= locks->level)
        return SQLITE_OK;
    locks->level = level;
    if (level == SQLITE_LOCK_NONE)
        return set_lock(locks, F_UNLCK, PENDING_BYTE, 2 + SHARED_SIZE);
    int status = set_lock(locks, F_RDLCK, SHARED_FIRST, SHARED_SIZE);
    return status == SQLITE_OK ? set_lock(locks, F_UNLCK, PENDING_BYTE, 2) : status;
}

static int check_reserved(sqlite3_file *file, int *is_reserved)
{
    const Locks *locks = locks_of(file);
    *is_reserved =
        locks->level > SQLITE_LOCK_SHARED || linux_is_locked(locks->descriptor, RESERVED_BYTE);
    return SQLITE_OK;
}

static int close_file(sqlite3_file *file)
{
    const Locks *locks = locks_of(file);
    close(locks->descriptor);
    return locks->system->xClose(file);
}

static int open_file(sqlite3_vfs *self, const char *path, sqlite3_file *file, int flags,
                     int *granted)
{
    int status = system_vfs->xOpen(system_vfs, path, file, flags, granted);
    if (status != SQLITE_OK || !(flags & SQLITE_OPEN_MAIN_DB))
        return status;

    Locks *locks = locks_of(file);
    int mode = *granted & SQLITE_OPEN_READONLY ? O_RDONLY : O_RDWR;
    *locks = (Locks){*file->pMethods, file->pMethods, open(path, mode | O_CLOEXEC)};
    if (locks->descriptor < 0)
        return SQLITE_CANTOPEN; /* SQLite closes the file */
    locks->methods.xWrite = write_bytes;
    locks->methods.xLock = lock;
    locks->methods.xUnlock = unlock;
    locks->methods.xCheckReservedLock = check_reserved;
    locks->methods.xClose = close_file;
    file->pMethods = &locks->methods;
    return SQLITE_OK;
}

static sqlite3_vfs vfs;

static void register_vfs(void)
{
    system_vfs = sqlite3_vfs_find("unix");
    vfs = *system_vfs;
    vfs.zName = "atlas";
    vfs.szOsFile += sizeof(Locks);
    vfs.xOpen = open_file;
    sqlite3_vfs_register(&vfs, FALSE);
}

const char *locks_vfs_name(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_vfs);
    return vfs.zName;
}

int locks_descriptor(const Atlas *atlas)
{
    return locks_of(atlas_file(atlas))->descriptor;
}

void locks_guard_writes(Atlas *atlas)
{
    locks_of(atlas_file(atlas))->guarded = atlas;
}

gboolean locks_set_writer(const Atlas *atlas, gboolean is_writer)
{
    return linux_lock_range(locks_descriptor(atlas), is_writer ? F_WRLCK : F_UNLCK, WRITER_BYTE, 1);
}
