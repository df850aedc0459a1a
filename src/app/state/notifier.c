#include "app/state/notifier.h"

struct _DpNotifier {
    GObject parent_instance;
};

G_DEFINE_FINAL_TYPE(DpNotifier, dp_notifier, G_TYPE_OBJECT)

static guint message_signal;

static void dp_notifier_class_init(DpNotifierClass *klass)
{
    message_signal = g_signal_new("message", DP_TYPE_NOTIFIER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void dp_notifier_init(DpNotifier *self)
{
}

void dp_notify(DpNotifier *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_signal_emit(self, message_signal, 0, message, FALSE);
}

void dp_notify_undoable(DpNotifier *self, const char *message)
{
    g_signal_emit(self, message_signal, 0, message, TRUE);
}
