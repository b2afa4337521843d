class_name Tags
## The values of the "tag" custom data layer in tiles.tres. The world's `materials` uses them too.

enum { NONE, WATER, SOIL, GOLD, RUBY }
