// The public names of the C++ API, each with what it must be called in C.

import { type AstNode, children, parse } from "./clang.js";

export interface CppName {
    /** Such as `World::step`. */
    readonly cpp: string;
    readonly kind: "function" | "field" | "enumerator";
    /** The struct or the enumeration, or nothing for a function. */
    readonly owner: string;
    readonly name: string;
    readonly parameters?: readonly string[];
}

function snakeCase(name: string): string {
    return name.replace(/(?<=[a-z])(?=[A-Z])|::/g, "_").toLowerCase();
}

/** `remove(ItemId)` is `remove_item`. Any other overload gets a name that C does not have. */
function functionName(node: AstNode, seen: Set<string>): string {
    const id = /^bool \((?:scree::)?(\w+)Id\)$/.exec(node.type?.qualType ?? "")?.[1];
    const name = node.name === "remove" && id ? `remove_${snakeCase(id)}` : (node.name ?? "");
    const unique = seen.has(name) ? `${name}_overload` : name;
    seen.add(name);
    return unique;
}

function* namesIn(scope: AstNode, path: string): Generator<CppName> {
    let isPublic = scope.tagUsed !== "class";
    const seen = new Set<string>();
    for (const node of scope.inner ?? []) {
        isPublic = node.kind === "AccessSpecDecl" ? node.access === "public" : isPublic;
        const name = node.name ?? "";
        if (
            !isPublic ||
            node.isImplicit ||
            name === "" ||
            name === "detail" ||
            name.startsWith("operator")
        ) {
            continue;
        }
        const within = (last: string): string => (path === "" ? last : `${path}::${last}`);
        const parameters = children(node, "ParmVarDecl").map((each) => each.name ?? "");
        if (["FunctionDecl", "CXXMethodDecl", "FunctionTemplateDecl"].includes(node.kind)) {
            const cpp = within(functionName(node, seen));
            yield { cpp, kind: "function", owner: "", name: snakeCase(cpp), parameters };
        } else if (node.kind === "CXXConstructorDecl" && parameters.length > 1) {
            const create = `${snakeCase(path)}_create`;
            yield { cpp: within(name), kind: "function", owner: "", name: create, parameters };
        } else if (node.kind === "FieldDecl" || node.kind === "EnumConstantDecl") {
            const kind = node.kind === "FieldDecl" ? "field" : "enumerator";
            yield { cpp: within(name), kind, owner: snakeCase(path), name };
        } else if (node.kind === "CXXRecordDecl" || node.kind === "EnumDecl") {
            yield* namesIn(node, within(name));
        }
    }
}

export function cppNames(header: string, flags: readonly string[]): CppName[] {
    return parse(header, ["-xc++-header", "-std=c++20", ...flags], "scree")
        .filter((node) => node.kind === "NamespaceDecl" && node.name === "scree")
        .flatMap((namespace) => [...namesIn(namespace, "")]);
}
