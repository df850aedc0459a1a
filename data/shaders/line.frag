// The flat colour of a line.

uniform vec4 color;

in float strength;

out vec4 fragment;

void main()
{
    fragment = vec4(color.rgb, 1.0) * color.a * strength;
}
