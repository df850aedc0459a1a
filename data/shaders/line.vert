// Widens a line into a ribbon that faces the screen. Even vertices are one edge, odd the other.

uniform mat4 camera;
uniform vec2 view;         // pixels
uniform float width;       // pixels
uniform float feather;     // pixels over which an edge fades, in place of multisampling
uniform float fade_points; // how many points it takes to reach full strength

layout(location = 0) in vec3 previous;
layout(location = 1) in vec3 point;
layout(location = 2) in vec3 next;

out float strength;
out vec2 offset; // from the middle, in pixels: x / y, since no varying is free of perspective

vec2 on_screen(vec3 place)
{
    vec4 clip = camera * vec4(place, 1.0);
    return clip.xy / max(clip.w, 1e-4) * view;
}

void main()
{
    vec2 along = on_screen(next) - on_screen(previous);
    vec2 across = vec2(-along.y, along.x) / max(length(along), 1e-6);
    float side = gl_VertexID % 2 == 0 ? 1.0 : -1.0;
    gl_Position = camera * vec4(point, 1.0);
    gl_Position.xy += side * (width + feather) * across / view * gl_Position.w;
    offset = vec2(side * (width + feather) / 2.0, 1.0) * gl_Position.w;
    strength = min(1.0, float(gl_VertexID / 2 + 1) / fade_points);
}
