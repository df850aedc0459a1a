// The flat colour of a line.

uniform vec4 color;
uniform float width, feather;

in float strength;
in vec2 offset;

out vec4 fragment;

void main()
{
    float inside = (width + feather) / 2.0 - abs(offset.x / offset.y);
    float cover = feather > 0.0 ? clamp(inside / feather, 0.0, 1.0) : 1.0;
    fragment = vec4(color.rgb, 1.0) * color.a * strength * cover;
}
