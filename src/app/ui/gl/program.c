#include "app/ui/gl/program.h"

#include "base/failure.h"

#include <gio/gio.h>

enum {
    LOG_SIZE = 1024
};

static gboolean attach(GLuint program, GLenum stage, const char *file, GError **error)
{
    g_autofree char *path = g_strconcat(RESOURCE_PATH "/shaders/", file, NULL);
    g_autoptr(GBytes) text = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);
    if (!text)
        return FALSE;

    const char *parts[] = {
        epoxy_is_desktop_gl() ? "#version 330 core\n" : "#version 300 es\nprecision highp float;\n",
        "#line 1\n",
        g_bytes_get_data(text, NULL),
    };
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, G_N_ELEMENTS(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    char log[LOG_SIZE] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || fail(error, FAILURE_FAILED, "%s does not compile: %s", file, log);
}

static gboolean link_stages(GLuint program, const char *file, GError **error)
{
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    char log[LOG_SIZE] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || fail(error, FAILURE_FAILED, "%s does not link: %s", file, log);
}

GLuint program_new(const char *vertex_file, const char *fragment_file, GError **error)
{
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, vertex_file, error) &&
        attach(program, GL_FRAGMENT_SHADER, fragment_file, error) &&
        link_stages(program, fragment_file, error))
        return program;
    glDeleteProgram(program);
    return 0;
}
