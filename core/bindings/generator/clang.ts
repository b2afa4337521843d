// Clang reads the headers, so that the generator needs no parser of its own.

import { execFileSync } from "node:child_process";

/** The parts of Clang's JSON syntax tree that are used here. */
export interface AstNode {
    readonly kind: string;
    readonly name?: string;
    readonly type?: { readonly qualType: string };
    readonly inner?: readonly AstNode[];
    readonly text?: string;
    readonly value?: string | number;
    readonly access?: string;
    readonly tagUsed?: string;
    readonly isImplicit?: boolean;
}

/** The declarations in a header, and in those that it includes, whose names hold `filter`. */
export function parse(header: string, flags: readonly string[], filter?: string): AstNode[] {
    const dump = ["-fsyntax-only", "-Xclang", "-ast-dump=json"];
    const only = filter === undefined ? [] : ["-Xclang", `-ast-dump-filter=${filter}`];
    const json = execFileSync("clang-19", [...dump, ...only, ...flags, header], {
        encoding: "utf8",
        maxBuffer: 1 << 29,
    });
    // A filter gives one document for each match.
    return JSON.parse(`[${json.replace(/^\}\n\{/gm, "},{")}]`) as AstNode[];
}

export function children(node: AstNode, kind: string): AstNode[] {
    return (node.inner ?? []).filter((child) => child.kind === kind);
}

export function descendants(node: AstNode): AstNode[] {
    return (node.inner ?? []).flatMap((child) => [child, ...descendants(child)]);
}

/** A declaration's documentation, as one line. */
export function commentOf(node: AstNode): string {
    const parts = children(node, "FullComment").flatMap(descendants);
    return parts
        .map((part) => part.text ?? "")
        .join("")
        .trim();
}
