#include "base/failure.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/terminal.h"
#include "core/methods/motion.h"
#include "store/atlas/atlas.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EXIT_BAD_INPUT = 2
};

static const Command *const COMMANDS[] = {
    &COMMAND_SECTION,  &COMMAND_BACKDROP, &COMMAND_TRACE,  &COMMAND_ORBIT, &COMMAND_MANIFOLD,
    &COMMAND_LYAPUNOV, &COMMAND_CHAOS,    &COMMAND_FIELD,  &COMMAND_FIT,   &COMMAND_FILM,
    &COMMAND_INFO,     &COMMAND_EXTEND,   &COMMAND_EXPORT, &COMMAND_MERGE, &COMMAND_IMPORT};

static void print_help(FILE *stream)
{
    fputs("Usage:\n  pendulum COMMAND [OPTION…]\n\n"
          "Computes the motion of a double pendulum.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        fprintf(stream, "  %-12s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs("\nOptions:\n"
          "  -h, --help  Show this help, or after a command that command's\n"
          "  --version   Show the version and the kernel in use\n\n"
          "Example:\n  pendulum section --energy 1 --start 0.3,0.5 -o map.png\n\n"
          "Exit status: 0 done; 1 failed, or fewer results than asked for; 2 bad input.\n",
          stream);
}

static gboolean run_command(const Command *command, char **arguments, GError **error)
{
    g_autofree char *name = g_strconcat("pendulum ", command->name, NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(command->usage);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, command->details);
    g_autoptr(Options) options = options_parse(&command->syntax, context, arguments, error);
    gboolean done = options && command->run(options, error);
    terminal_clear_progress();
    return done;
}

static gboolean fail_no_such_command(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", COMMANDS[i]->name);
    return fail(error, FAILURE_BAD_INPUT, "there is no command \"%s\": the commands are %s", name,
                names->str);
}

/* `arguments` starts with the command's name. */
static gboolean find_and_run(char **arguments, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (g_str_equal(arguments[0], COMMANDS[i]->name))
            return run_command(COMMANDS[i], arguments, error);
    }
    return fail_no_such_command(arguments[0], error);
}

static gboolean run(char **arguments, GError **error)
{
    const char *name = arguments[0];
    if (g_str_equal(name, "help") && arguments[1])
        return find_and_run((char *[]){arguments[1], (char[]){"--help"}, NULL}, error);
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, name)) {
        print_help(stdout);
        return TRUE;
    }

    PendulumError reason;
    if (!kernel_check(&reason))
        return fail_with_reason(error, &reason);
    if (!kernel_check_speed(&reason))
        terminal_message("warning: %s", reason.message);
    if (g_str_equal(name, "--version")) {
        printf("pendulum %s (kernel %s)\n", PROJECT_VERSION, pendulum_kernel_name());
        return TRUE;
    }
    return find_and_run(arguments, error);
}

static gboolean is_bad_input(const GError *error)
{
    if (error->domain == ATLAS_ERROR)
        return error->code != ATLAS_ERROR_BUSY && error->code != ATLAS_ERROR_FULL &&
               error->code != ATLAS_ERROR_CHANGED && error->code != ATLAS_ERROR_FAILED;
    return g_error_matches(error, FAILURE, FAILURE_BAD_INPUT);
}

static void print_unconverted(const char *text)
{
    fputs(text, stdout);
}

/* The locale is never set, so that no output depends on it. */
int main(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    g_set_print_handler(print_unconverted);
    signal(SIGPIPE, SIG_DFL); /* a reader that has had enough ends the program quietly */
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is reported as a full disk is */

    g_autoptr(GError) error = NULL;
    if (run(argv + 1, &error))
        return EXIT_SUCCESS;
    terminal_message("%s", error->message);
    interrupt_resume();
    return is_bad_input(error) ? EXIT_BAD_INPUT : EXIT_FAILURE;
}
