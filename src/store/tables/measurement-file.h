/* Reads a table of measured angles or of tracked positions. docs/measurements.md lists the titles
 * that it knows. What the numbers imply is worked out in tasks/fit. */
#pragma once

#include <glib.h>

enum {
    MEASUREMENT_MIN_ROWS = 40,
    MEASUREMENT_MAX_ROWS = 2000000,
    MEASUREMENT_MAX_MARKS = 3,
};

/* What the user says about a file. All zero leaves everything to the file. */
typedef struct {
    const char *columns; /* titles, with commas between, in place of the file's own */
    double rate;         /* samples a second, in place of the file's times */
} MeasurementFormat;

typedef enum {
    STATED_NOTHING,
    STATED_YES,
    STATED_NO,
} Stated;

typedef struct {
    double time; /* s. It rises through the whole file: a later trial follows the one before */
    double values[2 * MEASUREMENT_MAX_MARKS]; /* two angles, or x and y of each mark */
    gboolean begins_trial;
} MeasuredRow;

typedef struct {
    GArray *rows; /* MeasuredRow; the complete ones */
    int marks;    /* 2 or 3; 0 for angles */
    Stated in_degrees;
    Stated relative;  /* whether the lower angle is measured from the upper arm */
    char *columns;    /* how they were understood, as MeasurementFormat takes them */
    GPtrArray *notes; /* texts for the user */
} MeasurementTable;

/* The table must start as zeros, and be cleared even after a failure. */
gboolean measurement_table_parse(MeasurementTable *table, GBytes *file,
                                 const MeasurementFormat *format, GError **error);
void measurement_table_clear(MeasurementTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MeasurementTable, measurement_table_clear)

/* A table with angles and their velocities may be a list of starts as well. */
typedef enum {
    RESEMBLES_NOTHING,
    RESEMBLES_FAINTLY, /* it has a column of times or of positions, or many rows and no header */
    RESEMBLES_CLEARLY, /* both arms move as the time rises, through enough rows for a fit */
} Resemblance;

/* To a measurement. The program's own tables of crossings, starts and traces have none. */
Resemblance measurement_file_resemblance(GBytes *file);
