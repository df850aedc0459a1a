// The soft shadows of capsules on a level surface, under a wide lamp overhead.

const int MAX_CAPSULES = 6;
const vec2 SLANT = vec2(0.1, 0.04); // how far a shadow falls aside, per unit of height
const float BLUR = 0.16;            // the half-width of its edge, per unit of height
const float DEPTH = 0.5;            // the share of the light that the lamp gives

uniform vec3 ends[2 * MAX_CAPSULES];
uniform float radii[MAX_CAPSULES]; // 0 for none: a fixed loop is far cheaper in software
uniform float floor_radius; // 0 for a surface that is already painted

in vec3 position;
in vec4 clip;

out vec4 fragment;

// Where a point's shadow falls, from here, and the point's height.
vec3 cast_down(vec3 point)
{
    vec3 offset = point - position;
    return vec3(offset.xy + SLANT * offset.z, max(offset.z, 0.0));
}

float cover(vec3 from, vec3 to, float radius)
{
    vec3 along = to - from;
    float share = clamp(-dot(from.xy, along.xy) / (dot(along.xy, along.xy) + 1e-4), 0.0, 1.0);
    vec3 nearest = from + share * along;
    float blur = 0.02 + BLUR * nearest.z;
    // A part narrower than the blur hides only some of the lamp.
    float most = radius / (radius + 0.6 * blur);
    return most * (1.0 - smoothstep(-blur, blur, length(nearest.xy) - radius));
}

void main()
{
    float lit = 1.0;
    for (int i = 0; i < MAX_CAPSULES; i++)
        lit *= 1.0 - cover(cast_down(ends[2 * i]), cast_down(ends[2 * i + 1]), radii[i]);
    float shadow = DEPTH * (1.0 - lit);

    fragment = vec4(0.0, 0.0, 0.0, shadow);
    if (floor_radius > 0.0) {
        // They fade where the floor does.
        vec2 inside = 1.0 - smoothstep(0.86, 1.0, abs(clip.xy / clip.w));
        fragment *= inside.x * inside.y;
        fragment *= 1.0 - smoothstep(0.8, 0.97, length(position.xy) / floor_radius);
    }
}
