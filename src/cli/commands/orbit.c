#include "command.h"

const Command COMMAND_ORBIT = {.name = "orbit", .summary = ""};
