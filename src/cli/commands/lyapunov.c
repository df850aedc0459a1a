#include "command.h"

const Command COMMAND_LYAPUNOV = {.name = "lyapunov", .summary = ""};
