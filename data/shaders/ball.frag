// Shades a point as a ball that is lit from the upper left.

flat in vec4 paint;

out vec4 fragment;

void main()
{
    vec2 across = 2.0 * gl_PointCoord - 1.0;
    float radius = length(across);
    float cover = clamp((1.0 - radius) / fwidth(radius), 0.0, 1.0);
    if (cover < 0.1)
        discard;
    vec3 normal = vec3(across, sqrt(max(0.0, 1.0 - radius * radius)));
    float light = max(0.0, dot(normal, vec3(-0.42, -0.58, 0.7)));
    fragment = vec4(paint.rgb * (0.62 + 0.42 * light) + 0.35 * pow(light, 24.0), 1.0) * cover;
}
