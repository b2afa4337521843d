// Makes each enemy hop as it travels, at no cost to the scripts.
shader_type canvas_item;

uniform float height = 1.5;
uniform float stride = 8.0;

void vertex() {
	vec2 place = MODEL_MATRIX[3].xy;
	VERTEX.y -= height * abs(sin((place.x + 0.6 * place.y) * PI / stride));
}
