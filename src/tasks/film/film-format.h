/* The file that a film goes into: its format, size and frame rate, and their limits. */
#pragma once

#include <glib.h>

typedef enum {
    FILM_MP4,
    FILM_WEBM,
    FILM_GIF,
    FILM_FRAMES, /* a PNG for each, numbered from 0 */
} FilmFormat;

enum {
    FILM_MIN_SIDE = 16, /* pixels */
    FILM_MAX_SIDE = 4096,
    FILM_MAX_FPS = 120,
    FILM_MAX_GIF_FPS = 50, /* browsers slow down a faster one */
    FILM_MAX_FRAMES = 1000000,
};

typedef struct {
    FilmFormat format;
    int width, height; /* pixels */
    int fps;
} FilmOptions;

/* 1280 × 720 at 30 frames a second, or for a GIF 640 × 360 at 25. */
FilmOptions film_options_default(FilmFormat format);
gboolean film_options_check(const FilmOptions *options, GError **error);
/* What the format cannot hold exactly, as a remark for the user, or NULL. */
char *film_options_describe_rounding(const FilmOptions *options);
/* The frames k with k / fps before the end: at least one, and at most FILM_MAX_FRAMES + 1. */
guint film_options_count_frames(const FilmOptions *options, double seconds);
gboolean film_check_frame_count(guint count, GError **error);

/* Without the dot. */
const char *film_format_extension(FilmFormat format);
/* By the extension. The name of a PNG must hold a place for the number, such as %d or %04d. */
gboolean film_format_from_path(const char *path, FilmFormat *format, GError **error);
/* Fails, and suggests frames, if the format needs ffmpeg and that is not installed. */
gboolean film_format_check_encoder(FilmFormat format, GError **error);
/* The path with the number in the last such place of its name, or NULL if it has none. Any other
 * % is part of the name. */
char *film_frame_path(const char *path, guint frame);
