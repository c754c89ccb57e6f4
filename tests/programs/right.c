/* A right solution in what is both C and C++. The tests make slips in it. */
#include <stdio.h>
#include <string.h>
char grid[42][43];
int w, h, sr, sc, dr[] = {-1, 0, 1, 0}, dc[] = {0, 1, 0, -1}, far[42][42], queue[1600];
int is_open(int r, int c) { return r > 0 && c > 0 && r <= h && c <= w && grid[r][c] != '#'; }
int follow(int r, int c, int d, int turn, int n) {
    int k;
    if (grid[r][c] == 'E') return n;
    for (k = 0, d = (d + turn) % 4; k < 4; k++, d = (d + 4 - turn) % 4)
        if (is_open(r + dr[d], c + dc[d])) return follow(r + dr[d], c + dc[d], d, turn, n + 1);
    return 0;
}
int shortest(void) {
    int head = 0, tail = 1, d;
    memset(far, 0, sizeof far);
    far[sr][sc] = 1, queue[0] = sr * 64 + sc;
    for (;;) {
        int r = queue[head] / 64, c = queue[head] % 64;
        head++;
        if (grid[r][c] == 'E') return far[r][c];
        for (d = 0; d < 4; d++)
            if (is_open(r + dr[d], c + dc[d]) && !far[r + dr[d]][c + dc[d]])
                far[r + dr[d]][c + dc[d]] = far[r][c] + 1, queue[tail++] = (r + dr[d]) * 64 + c + dc[d];
    }
}
int main(void) {
    int n, r, c;
    for (scanf("%d", &n); n--;) {
        scanf("%d %d", &w, &h);
        for (r = 1; r <= h; r++) scanf("%s", grid[r] + 1);
        for (r = 1; r <= h; r++) for (c = 1; c <= w; c++) if (grid[r][c] == 'S') sr = r, sc = c;
        printf("%d %d %d\n", follow(sr, sc, 0, 3, 1), follow(sr, sc, 0, 1, 1), shortest());
    }
    return 0;
}
