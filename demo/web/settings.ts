// Which game is played, and with how many. The URL and the menu both show it.

const games = {
    dungeon: { usual: 5000, most: 40_000 },
    loot: { usual: 200_000, most: 1_000_000 },
} as const;

export interface Settings {
    readonly game: keyof typeof games;
    readonly count: number;
}

/** An unknown game is the dungeon. A count is cut to what the game allows. */
export function parseSettings(
    name: string | null,
    text: string | null,
    fallback?: number,
): Settings {
    const game = name === "loot" ? name : "dungeon";
    const count = Math.round(Number(text?.replace(/[\s,]|\.(?=\d{3}\b)/g, "")));
    const { usual, most } = games[game];
    return { game, count: count >= 1 ? Math.min(count, most) : (fallback ?? usual) };
}

export function readUrl(): Settings {
    const query = new URLSearchParams(location.search);
    return parseSettings(query.get("game"), query.get("count"));
}

export function writeUrl({ game, count }: Settings): void {
    const url = new URL(location.href);
    url.searchParams.set("game", game);
    url.searchParams.set("count", String(count));
    history.replaceState(null, "", url);
}
