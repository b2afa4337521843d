// Starts only if the system can load the add-on's library, which it is linked to.
#include <stdio.h>

void scree_godot_init(void);
void (*volatile entry)(void) = scree_godot_init;

int main(void) {
    puts("loaded");
    return 0;
}
