#include "store/atlas/atlas-private.h"

#include <string.h>

static void write_word(guint8 **at, guint64 word)
{
    word = GUINT64_TO_LE(word);
    memcpy(*at, &word, WORD_SIZE);
    *at += WORD_SIZE;
}

static guint64 read_word(const guint8 **at)
{
    guint64 word;
    memcpy(&word, *at, WORD_SIZE);
    *at += WORD_SIZE;
    return GUINT64_FROM_LE(word);
}

static void write_real(guint8 **at, double value)
{
    guint64 word;
    memcpy(&word, &value, WORD_SIZE);
    write_word(at, word);
}

static double read_real(const guint8 **at)
{
    guint64 word = read_word(at);
    double value;
    memcpy(&value, &word, WORD_SIZE);
    return value;
}

gint64 blob_checksum(const guint8 *bytes, size_t size)
{
    guint64 sum = 0;
    for (size_t i = 0; i < size / WORD_SIZE; i++)
        sum += read_word(&bytes);
    return (gint64)sum;
}

void blob_write_start(guint8 *bytes, const PendulumState *start)
{
    write_real(&bytes, start->theta1);
    write_real(&bytes, start->theta2);
    write_real(&bytes, start->omega1);
    write_real(&bytes, start->omega2);
}

PendulumState blob_read_start(const guint8 *bytes)
{
    PendulumState start;
    start.theta1 = read_real(&bytes);
    start.theta2 = read_real(&bytes);
    start.omega1 = read_real(&bytes);
    start.omega2 = read_real(&bytes);
    return start;
}

void blob_write_point(guint8 *bytes, const PendulumCrossing *crossing)
{
    write_real(&bytes, crossing->time);
    write_real(&bytes, crossing->angle);
    write_real(&bytes, crossing->momentum);
    write_real(&bytes, crossing->other_momentum);
    write_real(&bytes, crossing->energy_error);
}

PendulumCrossing blob_read_point(const guint8 *bytes)
{
    PendulumCrossing crossing;
    crossing.time = read_real(&bytes);
    crossing.angle = read_real(&bytes);
    crossing.momentum = read_real(&bytes);
    crossing.other_momentum = read_real(&bytes);
    crossing.energy_error = read_real(&bytes);
    return crossing;
}

_Static_assert(sizeof(PendulumCheckpoint) == CHECKPOINT_SIZE - WORD_SIZE,
               "a change to PendulumCheckpoint needs a new format of the atlas");

void blob_write_checkpoint(guint8 *bytes, const PendulumCheckpoint *checkpoint)
{
    blob_write_start(bytes, &checkpoint->state);
    guint8 *at = bytes + START_SIZE;
    write_real(&at, checkpoint->time);
    write_real(&at, checkpoint->energy_error);
    write_real(&at, checkpoint->step);
    write_real(&at, checkpoint->last_crossing_time);
    write_real(&at, checkpoint->step_start_time);
    for (size_t i = 0; i < G_N_ELEMENTS(checkpoint->step_variables); i++)
        write_real(&at, checkpoint->step_variables[i]);
    write_word(&at, checkpoint->step_crossings);
    write_word(&at, checkpoint->crossings);
    write_word(&at, (guint64)blob_checksum(bytes, CHECKPOINT_SIZE - WORD_SIZE));
}

gboolean blob_read_checkpoint(const guint8 *bytes, PendulumCheckpoint *checkpoint)
{
    checkpoint->state = blob_read_start(bytes);
    const guint8 *at = bytes + START_SIZE;
    checkpoint->time = read_real(&at);
    checkpoint->energy_error = read_real(&at);
    checkpoint->step = read_real(&at);
    checkpoint->last_crossing_time = read_real(&at);
    checkpoint->step_start_time = read_real(&at);
    for (size_t i = 0; i < G_N_ELEMENTS(checkpoint->step_variables); i++)
        checkpoint->step_variables[i] = read_real(&at);
    checkpoint->step_crossings = (uint32_t)read_word(&at);
    checkpoint->crossings = read_word(&at);
    return (gint64)read_word(&at) == blob_checksum(bytes, CHECKPOINT_SIZE - WORD_SIZE);
}
