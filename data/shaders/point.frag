// As little as can be, since there may be millions.

flat in vec4 paint;

out vec4 fragment;

void main()
{
    fragment = paint;
}
