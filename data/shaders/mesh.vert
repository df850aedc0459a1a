// Takes a mesh into the scene, and from there onto the screen.

uniform mat4 camera, place, turn;

layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec3 mesh_normal;

out vec3 position;
out vec3 normal;
out vec4 clip;

void main()
{
    vec4 placed = place * vec4(mesh_position, 1.0);
    position = placed.xyz;
    normal = mat3(turn) * mesh_normal;
    clip = camera * placed;
    gl_Position = clip;
}
