#include "command.h"

const Command COMMAND_CHAOS = {.name = "chaos", .summary = ""};
