/* Interpolation at the Padua points (cos jπ/n, cos kπ/(n + 1)) with j + k even, which are as many
 * as a polynomial of total degree n has terms. With weights w of 2 / n(n + 1), halved on each side
 * of the square that a point touches, its Chebyshev coefficients are
 *
 *     c(a, b) = Σ w f Ta(u) Tb(v),    doubled for a > 0 and for b > 0, but c(n, 0) not at all.
 *
 * Caliari, De Marchi and Vianello, Appl. Math. Comput. 165 (2005) 261. */
#include "core/analysis/patch.h"

#include <string.h>

enum {
    N = PATCH_DEGREE
};

typedef double Grid[N + 1][N + 1];

/* The two corners that are no nodes, where the error is largest, and places between the nodes. */
static const Offset CHECKS[PATCH_CHECKS] = {
    {-1, 1},       {-1, -1},      {0.98, 0.61}, {0.9, -0.99},
    {0.03, -0.13}, {-0.28, 0.92}, {0.54, 0.38}, {-0.55, -0.6},
};

static double node_u(int j)
{
    return cos(M_PI * j / N);
}

static double node_v(int k)
{
    return cos(M_PI * k / (N + 1));
}

void patch_list_samples(Offset samples[PATCH_SAMPLES])
{
    memcpy(samples, CHECKS, sizeof CHECKS);
    samples += PATCH_CHECKS;
    for (int j = 0; j <= N; j++) {
        for (int k = j % 2; k <= N + 1; k += 2)
            *samples++ = (Offset){node_u(j), node_v(k)};
    }
}

static void list_chebyshev(double x, double *values)
{
    values[0] = 1;
    values[1] = x;
    for (int i = 2; i <= N; i++)
        values[i] = 2 * x * values[i - 1] - values[i - 2];
}

static void find_coefficients(const double *values, Grid c)
{
    double of_u[N + 1], of_v[N + 2][N + 1];
    for (int k = 0; k <= N + 1; k++)
        list_chebyshev(node_v(k), of_v[k]);

    memset(c, 0, sizeof(Grid));
    for (int j = 0; j <= N; j++) {
        double row[N + 1] = {0};
        for (int k = j % 2; k <= N + 1; k += 2, values++) {
            double weight = (j % N ? 2.0 : 1.0) / (k % (N + 1) ? 1 : 2) / (N * (N + 1));
            for (int b = 0; b <= N; b++)
                row[b] += weight * *values * of_v[k][b] * (b ? 2 : 1);
        }
        list_chebyshev(node_u(j), of_u);
        for (int a = 0; a <= N; a++) {
            for (int b = 0; a + b <= N; b++)
                c[a][b] += row[b] * of_u[a] * (a % N ? 2 : 1);
        }
    }
}

/* Rewrites the second index from Chebyshev polynomials to powers, and swaps the indices. */
static void convert_and_transpose(Grid from, Grid to)
{
    Grid powers = {{1}, {0, 1}};
    for (int b = 2; b <= N; b++) {
        for (int i = 0; i <= b; i++)
            powers[b][i] = (i ? 2 * powers[b - 1][i - 1] : 0) - powers[b - 2][i];
    }
    memset(to, 0, sizeof(Grid));
    for (int a = 0; a <= N; a++) {
        for (int b = N - a; b >= 0; b--) {
            for (int i = b % 2; i <= b; i += 2)
                to[i][a] += from[a][b] * powers[b][i];
        }
    }
}

/* Fits x or y, and returns the size of the terms of the highest degree. */
static double fit_coordinate(Patch *patch, const Offset *nodes, int coordinate)
{
    /* Differences keep their digits in a small square. */
    double origin = coordinate ? nodes[0].y : nodes[0].x, values[PATCH_NODES];
    for (int i = 0; i < PATCH_NODES; i++)
        values[i] = (coordinate ? nodes[i].y : nodes[i].x) - origin;

    Grid c, halfway;
    find_coefficients(values, c);
    double tail = 0;
    for (int a = 0; a <= N; a++)
        tail += fabs(c[a][N - a]);
    convert_and_transpose(c, halfway);
    convert_and_transpose(halfway, c);
    c[0][0] += origin;

    PatchTerm *term = patch->terms;
    for (int i = N - 1; i >= 0; i--) {
        for (int j = 0; i + j < N; j += 2) {
            for (int power = i + j == N - 1 ? i + 1 : i; power >= i; power--, term++) {
                (*term)[coordinate] = c[power][j];
                (*term)[coordinate + 2] = c[power][j + 1];
            }
        }
    }
    return tail;
}

double patch_fit(Patch *patch, const Offset images[PATCH_SAMPLES])
{
    const Offset *nodes = images + PATCH_CHECKS;
    double error = (fit_coordinate(patch, nodes, 0) + fit_coordinate(patch, nodes, 1)) / 8;
    for (int i = 0; i < PATCH_CHECKS; i++) {
        Offset image = patch_apply(patch, CHECKS[i], NULL);
        error = fmax(error, fabs(image.x - images[i].x) + fabs(image.y - images[i].y));
    }
    return error;
}
