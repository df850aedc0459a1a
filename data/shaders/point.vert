// A point or the end of a hairline, in a colour of its own that fades with distance.

uniform mat4 camera;
uniform float density; // samples for each pixel of the view
uniform float focus;   // the depth of the camera's target
uniform vec4 color;    // the background, and the opacity
uniform float haze;    // the share of background at the far side of the scene

layout(location = 0) in vec3 place;
layout(location = 1) in uint tint; // 0xRRGGBB
layout(location = 2) in float size;

flat out vec4 paint;

void main()
{
    gl_Position = camera * vec4(place, 1.0);
    gl_PointSize = max(1.0, size * density);
    vec3 own = vec3(uvec3(tint >> 16, tint >> 8, tint) & 255u) / 255.0;
    float far = smoothstep(-0.5, 1.1, gl_Position.w - focus);
    paint = vec4(mix(own, color.rgb, haze * far), 1.0) * color.a;
}
