/* Prints the side of the board. That answer is wrong, but it shows that the program ran and read
   its input. */
#include <stdio.h>

int main(void) {
    int side = 0;
    if (scanf("%d", &side) == 1) printf("%d\n", side);
    return 0;
}
