// A right solution as a learner might write it. The tests make slips in it.
import java.util.*;

public class Right {
    static int[] DR = {-1, 0, 1, 0}, DC = {0, 1, 0, -1};
    static char[][] g;

    static boolean isOpen(int r, int c) {
        return r >= 0 && c >= 0 && r < g.length && c < g[0].length && g[r][c] != '#';
    }

    static int follow(int r, int c, int turn) {
        int d = 0, n = 1;
        for (; g[r][c] != 'E'; n++) {
            for (d = (d + turn) % 4; !isOpen(r + DR[d], c + DC[d]);) d = (d + 4 - turn) % 4;
            r += DR[d];
            c += DC[d];
        }
        return n;
    }

    static int search(int sr, int sc) {
        boolean[][] seen = new boolean[g.length][g[0].length];
        Queue<int[]> queue = new LinkedList<>();
        queue.add(new int[] {sr, sc, 1});
        while (true) {
            int[] at = queue.poll();
            seen[at[0]][at[1]] = true;
            if (g[at[0]][at[1]] == 'E') return at[2];
            for (int d = 0; d < 4; d++) {
                int r = at[0] + DR[d], c = at[1] + DC[d];
                if (!isOpen(r, c) || seen[r][c]) continue;
                seen[r][c] = true;
                queue.add(new int[] {r, c, at[2] + 1});
            }
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int n = in.nextInt(); n > 0; n--) {
            int w = in.nextInt(), h = in.nextInt(), r = 0, c = 0;
            g = new char[h][];
            for (int i = 0; i < h; i++) {
                g[i] = in.next().toCharArray();
                for (int j = 0; j < w; j++) if (g[i][j] == 'S') { r = i; c = j; }
            }
            System.out.println(follow(r, c, 3) + " " + follow(r, c, 1) + " " + search(r, c));
        }
    }
}
