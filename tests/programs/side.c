/* Prints the side of the board, which is wrong but shows that it ran and read. */
#include <stdio.h>

int main(void) {
    int side = 0;
    if (scanf("%d", &side) == 1) printf("%d\n", side);
    return 0;
}
