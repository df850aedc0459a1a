// A lit disc on the floor, about the z axis.

uniform vec4 color;
uniform float floor_radius;

in vec3 position;
in vec4 clip;

out vec4 fragment;

void main()
{
    float reach = length(position.xy) / floor_radius;
    // It fades towards the edges of the picture too, so that they never cut it off.
    vec2 inside = 1.0 - smoothstep(0.86, 1.0, abs(clip.xy / clip.w));
    float strength = (1.0 - smoothstep(0.25, 0.97, reach)) * inside.x * inside.y;
    fragment = vec4(color.rgb, 1.0) * color.a * strength;
}
