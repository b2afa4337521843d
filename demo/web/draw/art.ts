// Every picture, as filled SVG paths in a square of 16, back to front.

type Shape = readonly [color: string, path: string];

const ink = "#0d0b16";
const box = (x: number, y: number, w: number, h: number): string => `M${x} ${y}h${w}v${h}h${-w}z`;
const disc = (x: number, y: number, r: number): string =>
    `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const eyes = (y: number, apart: number, r: number): string =>
    disc(8 - apart, y, r) + disc(8 + apart, y, r);
const plain = (color: string): Shape[] => [[color, box(0, 0, 16, 16)]];
const glow = (color: string): Shape[] => [8, 6.5, 5].map((r) => [`${color}28`, disc(8, 8, r)]);
const flag = (color: string): Shape[] => [...plain("#23243a"), [color, box(0.4, 0.4, 15.2, 15.2)]];

const stone: Shape[] = [...plain("#727ca3"), ["#8089b0", box(1, 1, 6, 5) + box(9, 8, 6, 6)]];
const earth: Shape[] = [
    ...plain("#7c573c"),
    ["#664630", disc(4, 4, 1.6) + disc(11, 12, 2) + disc(3, 13, 1)],
    ["#e0b060", disc(12, 4, 0.9) + disc(7, 8, 0.7)],
];
const knight = (steel: string, cloak: string): Shape[] => [
    ...glow("#ffe9a8"),
    [ink, `${disc(8, 6, 4)}M4.4 7L3 14.4H13L11.6 7z`],
    [cloak, "M5 8L3.9 13.7H12.1L11 8z"],
    [steel, disc(8, 6, 3.3)],
    [ink, box(5.6, 5.2, 4.8, 1.2) + box(7.4, 5.2, 1.2, 3)],
    ["#f2bf40", box(7.3, 1, 1.4, 2.6) + box(4.6, 10.6, 6.8, 0.9)],
];
const sky = plain("#12141f");

export const art = {
    floor: flag("#2f3047"),
    worn: [...flag("#2b2c44"), ["#23243a", "M3 3l4 3 1 4 4 2-4.6-1.4-1-4.2z"]],
    shaded: [...flag("#2f3047"), ["#0005", box(0, 0, 16, 5)]],
    paving: flag("#383852"),
    rubble: [
        ...plain("#3d2f30"),
        ["#574033", disc(4, 5, 1.2) + disc(11, 11, 1.5) + disc(12, 3, 0.8)],
    ],
    stone,
    stoneFace: [
        ...stone,
        ["#33385a", box(0, 9, 16, 7)],
        [
            "#4a5178",
            box(0.5, 9.5, 7, 2.6) +
                box(8.5, 9.5, 7, 2.6) +
                box(0, 13, 3.5, 2.6) +
                box(4.5, 13, 7, 2.6) +
                box(12.5, 13, 3.5, 2.6),
        ],
    ],
    earth,
    earthFace: [...earth, ["#472e20", "M0 10l4 1 4-1.5 4 1.5 4-1V16H0z"]],
    cracked: [...earth, ["#2a1a12", "M8 0L6 6 0 8l6 .5L7 16l2.5-7L16 7 9 6z"]],
    door: [
        ...plain("#4a2f10"),
        ["#e0a030", box(1, 1, 14, 14)],
        ["#a86c18", box(3.5, 3.5, 9, 9)],
        ["#ffe08a", disc(8, 8, 1.8)],
    ],
    post: [
        ...plain("#3d4366"),
        ["#9aa3c8", box(1, 1, 14, 14)],
        [ink, disc(8, 8, 5.5)],
        ["#ff8a30", disc(8, 8, 4.2)],
        ["#fff0a0", disc(8, 8, 2.2)],
    ],

    knight: knight("#ffffff", "#3d8bff"),
    wounded: knight("#ffb0b0", "#ff3040"),
    grave: [
        [ink, "M3 15V7a5 5 0 0 1 10 0v8z"],
        ["#c5c9dc", "M4 14V7a4 4 0 0 1 8 0v7z"],
        [ink, box(7.4, 5, 1.2, 7) + box(5.5, 7, 5, 1.2)],
    ],
    slime: [
        [ink, "M.5 11a7.5 9.5 0 0 1 15 0q0 4-7.5 4T.5 11z"],
        ["#5fd068", "M2 11a6 8 0 0 1 12 0q0 2.6-6 2.6T2 11z"],
        ["#b8f5a8", disc(6, 5.6, 1.2)],
        [ink, eyes(9.4, 2.4, 1.2)],
    ],
    imp: [
        [ink, `${disc(8, 9, 6.6)}M1 0L1.5 9 8 4zM15 0L8 4 14.5 9z`],
        ["#ffe0b0", "M2.2 2L3 7 6 4.6zM13.8 2L13 7 10 4.6z"],
        ["#f0544f", disc(8, 9, 5.3)],
        ["#ffee70", "M4 7l3.4 1.6L5 10zM12 7L8.6 8.6 11 10z"],
        [ink, box(6, 11.4, 4, 1.1)],
    ],
    ghost: [
        ["#a8e4ffc0", "M2 14V7a6 6 0 0 1 12 0v7l-2-2-2 2.5L8 12l-2 2.5L4 12z"],
        ["#1c2a55", eyes(7, 2.3, 1.3)],
    ],
    ogre: [
        [ink, disc(8, 8, 6.6) + eyes(10.4, 5.2, 2.6)],
        ["#7a48c0", eyes(10.4, 5.2, 2)],
        ["#a068e8", disc(8, 8, 5.9)],
        ["#ffffe0", disc(8, 6, 2.2)],
        [ink, disc(8, 6.2, 1) + box(4.8, 10, 6.4, 1.8)],
        ["#ffffe0", "M5 11.8l.8-3 .8 3zM9.4 11.8l.8-3 .8 3z"],
    ],

    bolt: [
        ["#ffd04060", "M0 8l12-2.4L16 8l-4 2.4z"],
        ["#fff6c8", "M3 8l9-1.1L15.5 8 12 9.1z"],
    ],
    missile: [
        ...glow("#ff60d0"),
        ["#ff60d0", "M0 8l10-3a3 3 0 0 1 0 6z"],
        ["#ffe8fa", disc(10, 8, 1.8)],
    ],
    blade: [
        ...glow("#70c8ff"),
        ["#d8f0ff", "M8 1l2 5 5 2-5 2-2 5-2-5-5-2 5-2z"],
        ["#2a70c0", disc(8, 8, 1.5)],
    ],
    wave: [...glow("#ffc860"), ["#fff3c8", "M8 1q9 7 0 14q4-7 0-14z"]],
    spark: [...glow("#ff9040"), ["#ffd890", disc(8, 8, 3)]],
    gem: [
        [ink, "M8 0l6.5 8L8 16 1.5 8z"],
        ["#20c8e8", "M8 1.5L13.2 8 8 14.5 2.8 8z"],
        ["#d0fcff", "M8 1.5V8H2.8z"],
    ],
    heart: [...glow("#ff80a0"), ["#ff5c8a", "M8 14C-3 6 5 0 8 5c3-5 11 1 0 9z"]],

    sky,
    rock: plain("#4d546e"),
    plank: [...sky, ["#8c6b4d", box(0, 0, 16, 4)]],
    rise: [...sky, ["#4d546e", "M0 16L16 0v16z"]],
    fall: [...sky, ["#4d546e", "M0 0l16 16H0z"]],
    runner: [
        [ink, box(4.2, 0, 7.6, 16)],
        ["#ffffff", box(4.6, 0.4, 6.8, 5.6) + box(5, 13, 2.4, 3) + box(8.6, 13, 2.4, 3)],
        ["#3d8bff", box(4.6, 6, 6.8, 7)],
        [ink, box(5.6, 2.4, 4.8, 1.2) + box(7.4, 2.4, 1.2, 2.8)],
    ],
    gold: plain("#f2bf40"),
    ruby: plain("#e65966"),
    ice: plain("#4dbfd9"),
} satisfies Record<string, readonly Shape[]>;

export type Sprite = keyof typeof art;

export const layerOf = Object.fromEntries(
    Object.keys(art).map((name, layer) => [name, layer]),
) as Readonly<Record<Sprite, number>>;
