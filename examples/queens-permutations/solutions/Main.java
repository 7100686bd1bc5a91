import java.util.Scanner;
import java.util.StringJoiner;

/** Reads N and prints each N-Queens arrangement as the row of every column's queen: [2 4 1 3]. */
public class Main {
    private static final int MAX_N = 13;

    /** Only diagonals are tested, since {@code visited} rules out shared rows. */
    private static boolean isSafe(int[] rows, int column, int row) {
        for (int other = 0; other < column; other++) {
            if (Math.abs(rows[other] - row) == column - other) {
                return false;
            }
        }
        return true;
    }

    private static void printRows(int[] rows) {
        StringJoiner line = new StringJoiner(" ", "[", "]");
        for (int row : rows) {
            line.add(Integer.toString(row));
        }
        System.out.println(line);
    }

    private static void search(int[] rows, int column, boolean[] visited) {
        if (column == rows.length) {
            printRows(rows);
            return;
        }
        for (int row = 1; row <= rows.length; row++) {
            if (!visited[row] && isSafe(rows, column, row)) {
                visited[row] = true;
                rows[column] = row;
                search(rows, column + 1, visited);
                visited[row] = false;
            }
        }
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int n = input.hasNextInt() ? input.nextInt() : 0;
        if (n < 1 || n > MAX_N) {
            System.err.println("error: N must be 1 to " + MAX_N);
            System.exit(1);
        }
        search(new int[n], 0, new boolean[n + 1]);
    }
}
