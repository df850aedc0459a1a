#include "tasks/film/film-format.h"
#include "base/failure.h"

#include <math.h>
#include <string.h>

enum {
    GIF_TICKS = 100 /* in a second */
};

static const char *const EXTENSIONS[] = {
    [FILM_MP4] = "mp4", [FILM_WEBM] = "webm", [FILM_GIF] = "gif", [FILM_FRAMES] = "png"};

FilmOptions film_options_default(FilmFormat format)
{
    return format == FILM_GIF ? (FilmOptions){format, 640, 360, 25}
                              : (FilmOptions){format, 1280, 720, 30};
}

gboolean film_options_check(const FilmOptions *options, GError **error)
{
    if (MIN(options->width, options->height) < FILM_MIN_SIDE ||
        MAX(options->width, options->height) > FILM_MAX_SIDE)
        return fail(error, FAILURE_BAD_INPUT,
                    "a film of %d × %d pixels cannot be made: each side must be from %d to %d",
                    options->width, options->height, FILM_MIN_SIDE, FILM_MAX_SIDE);
    gboolean is_gif = options->format == FILM_GIF;
    int most = is_gif ? FILM_MAX_GIF_FPS : FILM_MAX_FPS;
    return (options->fps >= 1 && options->fps <= most) ||
           fail(error, FAILURE_BAD_INPUT, "a %s has from 1 to %d frames a second, not %d",
                is_gif ? "GIF" : "film", most, options->fps);
}

char *film_options_describe_rounding(const FilmOptions *options)
{
    int width = options->width, height = options->height, fps = options->fps;
    if (options->format == FILM_MP4 && (width % 2 || height % 2))
        return g_strdup_printf("an MP4 has even sides, so its edge is repeated to make %d × %d",
                               width + width % 2, height + height % 2);
    if (options->format == FILM_GIF && GIF_TICKS % fps != 0)
        return g_strdup_printf("a GIF counts hundredths of a second, so its frames last %d or %d "
                               "of them; 10, 20, 25 or 50 frames a second are even",
                               GIF_TICKS / fps, GIF_TICKS / fps + 1);
    return NULL;
}

guint film_options_count_frames(const FilmOptions *options, double seconds)
{
    /* 0.1 × 30 is a little over 3. */
    return (guint)fmax(fmin(ceil(seconds * options->fps * (1 - 1e-12)), FILM_MAX_FRAMES + 1), 1);
}

gboolean film_check_frame_count(guint count, GError **error)
{
    return (count >= 1 && count <= FILM_MAX_FRAMES) ||
           fail(error, FAILURE_BAD_INPUT,
                "a film has from 1 to %d frames; make it shorter, or give it fewer a second",
                FILM_MAX_FRAMES);
}

const char *film_format_extension(FilmFormat format)
{
    return EXTENSIONS[format];
}

gboolean film_format_from_path(const char *path, FilmFormat *format, GError **error)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *name = g_filename_display_name(path);
    for (FilmFormat i = 0; dot && i < G_N_ELEMENTS(EXTENSIONS); i++) {
        if (g_ascii_strcasecmp(dot + 1, EXTENSIONS[i]) != 0)
            continue;
        *format = i;
        g_autofree char *first = film_frame_path(path, 0);
        return i != FILM_FRAMES || first ||
               fail(error, FAILURE_BAD_INPUT,
                    "\"%s\" has no place for a frame's number, as frame-%%04d.png has", name);
    }
    return fail(error, FAILURE_BAD_INPUT,
                "the film is \"%s\", but must end in .mp4, .webm or .gif, or be numbered frames "
                "such as frame-%%04d.png",
                name);
}

gboolean film_format_check_encoder(FilmFormat format, GError **error)
{
    g_autofree char *program = g_find_program_in_path("ffmpeg");
    return format == FILM_FRAMES || program ||
           fail(error, FAILURE_BAD_INPUT,
                "a .%s film needs ffmpeg, which was not found; install it, or save numbered PNG "
                "frames such as frame-%%04d.png",
                EXTENSIONS[format]);
}

char *film_frame_path(const char *path, guint frame)
{
    for (const char *at = path + strlen(path); at-- > path && *at != G_DIR_SEPARATOR;) {
        if (*at != '%')
            continue;
        const char *end = at + 1 + (at[1] == '0');
        int digits = g_ascii_isdigit(*end) ? *end++ - '0' : 0;
        if (*end == 'd')
            return g_strdup_printf("%.*s%0*u%s", (int)(at - path), path, digits, frame, end + 1);
    }
    return NULL;
}
