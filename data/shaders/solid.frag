// A photographer's studio: a bright ceiling, and two lamps that travel with the camera so that no
// side is ever dark. Light adds in linear units, with a gamma of 2.

uniform vec3 eye;
uniform vec3 key, fill; // directions to the lamps
uniform vec4 color;
uniform float metal;
uniform float soft_outline; // 1 without multisampling, or else 0

in vec3 position;
in vec3 normal;

out vec4 fragment;

// Close to pow(cosine, sharpness), and cheaper in software.
float lobe(float cosine, float sharpness)
{
    float x = max(0.0, 1.0 - (1.0 - cosine) * sharpness * 0.25);
    return x * x * x * x;
}

void main()
{
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    vec3 to_eye = normalize(eye - position);
    vec3 mirrored = reflect(-to_eye, n);
    float grazing = 1.0 - max(dot(n, to_eye), 0.0);
    grazing *= grazing;

    float diffuse = 0.22 + 0.1 * n.z + 0.9 * max(dot(n, key), 0.0) + 0.2 * max(dot(n, fill), 0.0);
    float room = 0.16 + 0.62 * smoothstep(-0.55, 0.5, mirrored.z);
    float sheen = 0.6 * lobe(dot(mirrored, key), 2.5) + 0.35 * lobe(dot(mirrored, fill), 4.0);
    float glint = lobe(dot(mirrored, key), 22.0) + 0.2 * lobe(dot(mirrored, fill), 30.0);
    // A glint narrower than a pixel would only sparkle.
    glint *= max(0.0, 1.0 - 2.5 * dot(fwidth(n), vec3(1.0)));

    vec3 albedo = color.rgb * color.rgb;
    vec3 paint = albedo * diffuse + (0.015 + 0.3 * grazing * grazing) * (room + sheen);
    vec3 bare = albedo * (0.2 * diffuse + room + sheen);
    vec3 light = mix(paint, bare, metal) + 0.45 * glint;

    // Like glass, a translucent surface is densest at its outline.
    float opacity = min(1.0, color.a * (1.0 + 1.5 * grazing));
    // Near the outline of a round shape, the square of this cosine grows as the distance from it.
    float facing = dot(n, to_eye);
    float pixels_inside = facing / (2.0 * length(vec2(dFdx(facing), dFdy(facing))) + 1e-6);
    opacity *= mix(1.0, clamp(pixels_inside, 0.0, 1.0), soft_outline);
    fragment = vec4(sqrt(min(light, 1.0)), 1.0) * opacity;
}
