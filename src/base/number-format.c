/* Writes a double in few digits, by integer arithmetic.
 *
 * Every real number within half a unit in the last place of a double reads back as that double.
 * Scale this interval by a power of ten until it lies between 1e17 and 2e18, where it holds several
 * integers, and choose the one that ends in the most zeros. The interval is first narrowed by far
 * more than the error of the scaling, so the text is always exact, and longer than need be only
 * when a shorter one lies on the very edge. */
#include "base/number.h"

#include <math.h>
#include <pthread.h>
#include <stdint.h>
#include <string.h>

typedef unsigned __int128 Wide;

/* mantissa · 2^exponent, with the top bit of the mantissa set. */
typedef struct {
    Wide mantissa;
    int exponent;
} Power;

/* digits · 10^exponent */
typedef struct {
    uint64_t digits;
    int exponent;
} Decimal;

enum {
    MIN_POWER = -290, /* scales the largest double */
    MAX_POWER = 341,  /* and the smallest */
    MARGIN = 1 << 20, /* in units of 2^-64; the scaling errs by less than 2^12 */
    DIGITS_ROOM = 24,
    /* Decimal exponents that are written out as 0.0001 and 1000000000000000. */
    MIN_PLAIN = -4,
    MAX_PLAIN = 15,
};

static Power powers[MAX_POWER - MIN_POWER + 1];

static Power normalised(Wide mantissa, int exponent)
{
    int shift = __builtin_clzll((uint64_t)(mantissa >> 64));
    return (Power){mantissa << shift, exponent - shift};
}

static void compute_powers(void)
{
    Power *ten_to = powers - MIN_POWER;
    ten_to[0] = (Power){(Wide)1 << 127, -127};
    for (int k = 0; k < MAX_POWER; k++)
        ten_to[k + 1] = normalised((ten_to[k].mantissa >> 4) * 10, ten_to[k].exponent + 4);
    for (int k = 0; k > MIN_POWER; k--)
        ten_to[k - 1] = normalised(ten_to[k].mantissa / 10, ten_to[k].exponent);
}

/* The integer in (below, top] with the most zeros at its end, and of those the nearest. */
static Decimal roundest(uint64_t below, uint64_t value, uint64_t top, int exponent)
{
    uint64_t dropped = 0;
    while (top / 10000 > below / 10000) {
        dropped = value % 10000 / 1000;
        below /= 10000;
        value /= 10000;
        top /= 10000;
        exponent += 4;
    }
    while (top / 10 > below / 10) {
        dropped = value % 10;
        below /= 10;
        value /= 10;
        top /= 10;
        exponent++;
    }
    value += dropped >= 5;
    return (Decimal){CLAMP(value, below + 1, top), exponent};
}

/* `value` is finite and greater than 0. */
static Decimal to_decimal(double value)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compute_powers);

    /* value = mantissa · 2^exponent */
    const uint64_t hidden_bit = UINT64_C(1) << 52;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    int biased = (int)(bits >> 52);
    uint64_t mantissa = (bits & (hidden_bit - 1)) | (biased > 0 ? hidden_bit : 0);
    int exponent = MAX(biased, 1) - 1075;

    /* 78913 / 2^18 is log10(2). */
    int spare = __builtin_clzll(mantissa);
    int scale = 17 - (((exponent + 63 - spare) * 78913) >> 18);
    Power power = powers[scale - MIN_POWER];

    /* These have 64 bits after the point. */
    Wide factor = mantissa << spare;
    Wide product =
        factor * (uint64_t)(power.mantissa >> 64) + (factor * (uint64_t)power.mantissa >> 64);
    Wide scaled = product >> (spare - 128 - exponent - power.exponent);
    Wide reach_up = power.mantissa >> (-63 - exponent - power.exponent);
    Wide reach_down = mantissa == hidden_bit ? reach_up / 2 : reach_up;

    return roundest((uint64_t)((scaled - reach_down + MARGIN) >> 64), (uint64_t)(scaled >> 64),
                    (uint64_t)((scaled + reach_up - MARGIN) >> 64), -scale);
}

/* Splits the number into halves, quarters and digits, all the parts at once in one word. */
static inline void write_eight_digits(uint64_t number, char *text)
{
    uint64_t fours = number / 10000 | (number % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007F;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
    uint64_t ones = tens | (twos - 10 * tens) << 8;
    uint64_t characters = GUINT64_TO_LE(ones + 0x3030303030303030);
    memcpy(text, &characters, sizeof characters);
}

/* Fills `room` with the number after leading zeros, and returns the length of the number. */
static int write_digits(uint64_t number, char room[DIGITS_ROOM])
{
    const uint64_t group = 100000000;
    memset(room, '0', 16);
    if (number >= group) {
        write_eight_digits(number / group / group, room);
        write_eight_digits(number / group % group, room + 8);
    }
    write_eight_digits(number % group, room + 16);

    /* 1233 / 2^12 is log10(2), so this is the length or one too many. */
    int length = ((64 - __builtin_clzll(number | 1)) * 1233 >> 12) + 1;
    return length - (length > 1 && room[DIGITS_ROOM - length] == '0');
}

static char *append(char *end, const char *text, int length)
{
    memcpy(end, text, (size_t)length);
    return end + length;
}

static char *append_integer(char *end, uint64_t number)
{
    char room[DIGITS_ROOM];
    int length = write_digits(number, room);
    return append(end, room + DIGITS_ROOM - length, length);
}

/* With a point after `whole` of the digits, unless those are all. */
static char *append_with_point(char *end, const char *digits, int length, int whole)
{
    end = append(end, digits, whole);
    return whole < length ? append(append(end, ".", 1), digits + whole, length - whole) : end;
}

static char *append_decimal(char *end, Decimal decimal)
{
    char room[DIGITS_ROOM];
    int length = write_digits(decimal.digits, room);
    const char *digits = room + DIGITS_ROOM - length;
    int magnitude = decimal.exponent + length - 1;

    if (magnitude < MIN_PLAIN || magnitude > MAX_PLAIN) {
        end = append_with_point(end, digits, length, 1);
        end = magnitude < 0 ? append(end, "e-", 2) : append(end, "e", 1);
        return append_integer(end, (uint64_t)ABS(magnitude));
    }
    if (magnitude < 0)
        return append(append(end, "0.000", 1 - magnitude), digits, length);
    if (decimal.exponent > 0)
        return append(append(end, digits, length), "000000000000000", decimal.exponent);
    return append_with_point(end, digits, length, magnitude + 1);
}

size_t number_format(double value, char text[NUMBER_TEXT_SIZE])
{
    *text = '-';
    char *end = text + (signbit(value) && !isnan(value));
    if (!isfinite(value))
        end = append(end, isnan(value) ? "nan" : "inf", 3);
    else if (value == 0)
        end = append(end, "0", 1);
    else
        end = append_decimal(end, to_decimal(fabs(value)));
    *end = '\0';
    return (size_t)(end - text);
}

size_t number_format_count(guint64 count, char text[NUMBER_TEXT_SIZE])
{
    char *end = append_integer(text, count);
    *end = '\0';
    return (size_t)(end - text);
}
