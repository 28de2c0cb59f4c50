/** Wikipedia's example, which has 51 empty cells, and its solution. */
export const PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
export const SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/** The solution less a rectangle of 1s and 3s, which can go back in two ways. */
export const MULTIPLE = "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179";
export const UNSOLVABLE = `531${PUZZLE.slice(3)}`;
export const CONFLICT = `535${PUZZLE.slice(3)}`;
/** The solution less r1c1, r1c2 and r1c3: a short game. */
export const NEARLY = `...${SOLUTION.slice(3)}`;
/** Its next digit takes a naked pair, a W-wing, which is told as a chain, and a hidden single. */
export const CHAINED = "943528...21873654976591432887649325142187569335926187453......2.....2.35..235.4..";
/** It is `hard`, but hints that forget what they ruled out repeat themselves on it, and need chains. */
export const HARD = "45.......3..9.6...1..28...3..6.....7......82......1.6........9.2...751...8.46....";
/** Its next digit takes pointing, with more than one removal, and then a single. */
export const POINTED = ".7...2.363.1..6.9.96.3.8.576....5....43.619..1....468....4.3.69.196.7.4.436..9...";
/** Its next digit takes three pointings and a skyscraper. */
export const SKYSCRAPER = "56.917.3.79..46.....4..5967479..8.21.5647.893.3...9.7.647..3..9...59.7469.57643..";
