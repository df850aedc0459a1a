/* Chooses a subject, its panels and the options of its figure beside a preview, and then saves or
 * copies the figure, its numbers or its command. */
#pragma once

#include "app/ui/export/subject.h"

void dp_export_dialog_show(const DpExportScope *scope, const DpSubject *subject);
