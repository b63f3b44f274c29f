"""Writes Rust that uses all of a release's public API, as strictly as the release allows.

The compiler then judges later crates by it. So an item may move, or become an alias, as long as
every program still compiles.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rust_names import Crate, Definition, HiddenError, Json, Names, tagged
from rust_syntax import Scope, Syntax, angled

UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}
KEYWORDS = {"box", "gen", "loop", "match", "move", "ref", "type", "use"}


def source(documents: list[Json], promised: list[str]) -> str:
    names = Names([Crate(document) for document in documents], promised)
    lines = [
        "// Written by tests/promises/record.py. If this fails to compile, so do users' programs."
    ]
    for definition in sorted(names.paths, key=names.path):
        module = names.path(definition).replace("::", "_")
        lines += [f"mod {module} {{", *(f"    {line}" for line in uses(names, definition)), "}"]
    return "\n".join(lines) + "\n"


def uses(names: Names, definition: Definition) -> Iterator[str]:
    crate, item = names.items[definition]
    path, *others = names.paths[definition]
    syntax = Syntax(names, crate)
    kind, inner = tagged(item["inner"])
    yield f"use {{{', '.join(f'{each} as _' for each in names.paths[definition])}}};"
    match kind:
        case "function":
            yield call(syntax, Scope(), item, path)
        case "constant":
            yield f"const _: {syntax.type(inner['type'])} = {path};"
        case "static":
            yield function(
                "has_type", Scope(), "", f"&'static {syntax.type(inner['type'])}", f"&{path}"
            )
        case "type_alias":
            scope = syntax.scope(inner["generics"])
            scope += Scope((), tuple(demands(syntax, inner["type"], scope)))
            alias = path + angled(scope.arguments)
            yield function("stands_for", scope, f"it: {alias}", syntax.type(inner["type"]), "it")
        case "struct" | "enum":
            yield from data_type(syntax, item, path, others)
        case "trait":
            yield from trait(syntax, inner, path, others)
        case "module" | "macro":
            pass
        case _:
            raise NotImplementedError(f"{path} is of the kind {kind}")


def demands(syntax: Syntax, value: Json, scope: Scope) -> Iterator[str]:
    """What the types within an alias ask of its parameters, which the alias need not repeat."""
    if isinstance(value, dict) and "resolved_path" in value:
        definition = syntax.crate.definition(value["resolved_path"]["id"])
        if definition in syntax.names.items:
            crate, item = syntax.names.items[definition]
            own = Syntax(syntax.names, crate).scope(tagged(item["inner"])[1]["generics"])
            if set(own.parameters) <= set(scope.parameters):
                yield from own.predicates
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from demands(syntax, inner, scope)


def function(name: str, scope: Scope, parameters: str, result: str, body: str) -> str:
    arrow = f" -> {result}" if result else ""
    return f"fn {name}{angled(scope.parameters)}({parameters}){arrow}{scope.where} {{ {body} }}"


def identifier(name: str) -> str:
    return f"r#{name}" if name in KEYWORDS else name


def call(syntax: Syntax, outer: Scope, item: Json, path: str) -> str:
    """A function with the item's signature, which calls the item."""
    inner = item["inner"]["function"]
    own = syntax.scope(inner["generics"])
    explicit = angled(name for name in own.arguments if not name.startswith("'"))
    inputs = inner["sig"]["inputs"]
    parameters = [f"a{place}: {syntax.type(type_)}" for place, (_, type_) in enumerate(inputs)]
    arguments = [f"a{place}" for place in range(len(inputs))]
    scope = outer + own
    if inputs and inputs[0][0] == "self":
        path = f"{arguments.pop(0)}.{identifier(item['name'])}"
        borrow = inputs[0][1].get("borrowed_ref")
        # Without `self`, the result's borrow from it has to be spelt out.
        if borrow and not borrow["lifetime"]:
            syntax = replace(syntax, elided="'this")
            parameters[0] = f"a0: {syntax.type(inputs[0][1])}"
            scope += Scope(("'this",))
    result = syntax.type(inner["sig"]["output"]) if inner["sig"]["output"] else ""
    body = f"{path}{'::' * bool(explicit)}{explicit}({', '.join(arguments)})"
    qualifier: str = "const " * inner["header"]["is_const"] + "async " * inner["header"]["is_async"]
    body += ".await" * inner["header"]["is_async"]
    return qualifier + function(
        identifier(item["name"]), scope, ", ".join(parameters), result, body
    )


def data_type(syntax: Syntax, item: Json, path: str, others: list[str]) -> Iterator[str]:
    kind, inner = tagged(item["inner"])
    scope = syntax.scope(inner["generics"])
    arguments = angled(scope.arguments)
    this = path + arguments
    syntax = replace(syntax, this=this)
    if others:
        parameters = ", ".join(f"a{at}: {other}{arguments}" for at, other in enumerate(others))
        body = f"[{', '.join(f'a{at}' for at in range(len(others)))}]"
        yield function("is_one_type", scope, parameters, f"[{this}; {len(others)}]", body)
    if kind == "struct":
        body = f"match it {{ {arm(syntax, item, path)} }}"
        yield function("has_fields", scope, f"it: {this}", "", body)
    else:
        yield from variants(syntax, item, path, scope)
    implementations = syntax.crate.items(inner["impls"])
    for implementation in (it["inner"]["impl"] for it in implementations):
        if implementation["trait"] is None:
            owner = replace(syntax, this=syntax.type(implementation["for"]))
            yield from members(
                owner,
                syntax.scope(implementation["generics"]),
                implementation["items"],
                f"<{owner.this}>",
            )
    yield from implemented_traits(syntax, implementations, scope)


def arm(syntax: Syntax, item: Json, path: str) -> str:
    """An arm of a match on a struct or a variant. It has `..` only where users must write that."""
    shape, it = tagged(tagged(item["inner"])[1]["kind"])
    is_open = "non_exhaustive" in item["attrs"]
    if it is None:
        return f"{path}{' { .. }' * is_open} => {{}}"
    numbers = it if shape == "tuple" else it["fields"]
    is_open |= None in numbers if shape == "tuple" else it["has_stripped_fields"]
    fields = syntax.crate.items(numbers)
    bindings = [f"ref f{at}" for at in range(len(fields))]
    types = [syntax.type(field["inner"]["struct_field"]) for field in fields]
    checks = "".join(f" let _: {type_} = *f{at};" for at, type_ in enumerate(types))
    if shape == "tuple" and not is_open:
        return f"{path}({', '.join(bindings)}) => {{{checks} }}"
    named = [
        f"{identifier(field['name'])}: {name}" for field, name in zip(fields, bindings, strict=True)
    ]
    return f"{path} {{ {', '.join(named + ['..'] * is_open)} }} => {{{checks} }}"


def variants(syntax: Syntax, item: Json, path: str, scope: Scope) -> Iterator[str]:
    inner = item["inner"]["enum"]
    listed = syntax.crate.items(inner["variants"])
    is_open = "non_exhaustive" in item["attrs"] or inner["has_stripped_variants"]
    arms = [arm(syntax, variant, f"{path}::{variant['name']}") for variant in listed]
    body = f"match it {{ {' '.join(arms + ['_ => {}'] * is_open)} }}"
    yield function("has_variants", scope, f"it: {syntax.this}", "", body)
    if not is_open and all(variant["inner"]["variant"]["kind"] == "plain" for variant in listed):
        number = -1
        for variant in listed:
            given = variant["inner"]["variant"]["discriminant"]
            number = int(given["value"]) if given else number + 1
            yield f"const _: [(); {number}] = [(); {path}::{variant['name']} as usize];"


def members(syntax: Syntax, scope: Scope, numbers: list[int | None], owner: str) -> Iterator[str]:
    for member in syntax.crate.items(numbers):
        kind, inner = tagged(member["inner"])
        name = member["name"]
        if kind == "function":
            yield call(syntax, scope, member, f"{owner}::{identifier(name)}")
        elif kind == "assoc_const":
            type_ = replace(syntax, elided="'static").type(inner["type"])
            yield "const " + function(name, scope, "", type_, f"{owner}::{name}")
        elif bounds := syntax.bounds(inner["bounds"]):
            yield function(name, scope, f"it: {owner}::{name}", f"impl {bounds}", "it")


def implemented_traits(syntax: Syntax, implementations: list[Json], own: Scope) -> Iterator[str]:
    """Auto traits too. Those that hold under the same conditions share a function."""
    groups = defaultdict(list)
    for it in (implementation["inner"]["impl"] for implementation in implementations):
        if not it["trait"] or it["blanket_impl"] or it["is_negative"]:
            continue
        if it["trait"]["path"].rsplit("::", 1)[-1] in UNSTABLE_TRAITS | {"Drop"}:
            continue
        try:
            owner = replace(syntax, this=syntax.type(it["for"]))
            scope = owner.scope(it["generics"]) + (own if it["is_synthetic"] else Scope())
            types = [
                f"{member['name']} = {owner.type(member['inner']['assoc_type']['type'])}"
                for member in syntax.crate.items(it["items"])
                if "assoc_type" in member["inner"]
            ]
            groups[owner.this, scope].append(owner.path(it["trait"], types))
        except HiddenError:
            continue
    for number, ((this, scope), traits) in enumerate(groups.items()):
        yield function(
            f"implements_{number}", scope, f"it: {this}", f"impl {' + '.join(traits)}", "it"
        )


def trait(syntax: Syntax, inner: Json, path: str, others: list[str]) -> Iterator[str]:
    own = syntax.scope(inner["generics"])
    arguments = angled(own.arguments)
    bound = path + arguments
    user = replace(syntax, this="This")
    scope = own + Scope(("This",), (f"This: {bound}",))
    nameable = [bound for bound in inner["bounds"] if is_nameable(syntax, bound)]
    implied = [user.bounds(nameable), *(other + arguments for other in others)]
    yield function(
        "implies", scope, "it: This", f"impl {' + '.join(filter(None, implied)) or 'Sized'}", "it"
    )
    yield from members(user, scope, inner["items"], f"<This as {bound}>")
    items = syntax.crate.items(inner["items"])
    if inner["is_dyn_compatible"] and not any("assoc_type" in it["inner"] for it in items):
        yield function("is_dyn_compatible", own, f"_: &dyn {bound}", "", "")
    implementations = syntax.crate.items(inner["implementations"])
    yield from implemented_traits(syntax, implementations, own)
    is_sealed = nameable != inner["bounds"]
    is_blanket = any("generic" in it["inner"]["impl"]["for"] for it in implementations)
    if not is_sealed and not is_blanket:
        required = [item for item in items if not is_provided(item)]
        yield from implementation(syntax, inner, bound, "Least", required)
        if required != items:
            yield from implementation(syntax, inner, bound, "Most", items)


def is_nameable(syntax: Syntax, bound: Json) -> bool:
    try:
        syntax.bound(bound)
    except HiddenError:
        return False
    return True


def is_provided(item: Json) -> bool:
    kind, inner = tagged(item["inner"])
    return bool(inner[{"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[kind]])


def implementation(
    syntax: Syntax, inner: Json, bound: str, name: str, items: list[Json]
) -> Iterator[str]:
    """A user's type that has these items of a trait, and no more than the trait asks for."""
    types = {it["name"]: it["inner"]["assoc_type"] for it in items if "assoc_type" in it["inner"]}
    parameters = ("Any", *types)
    asked = {"Self": inner["bounds"]} | {name: it["bounds"] for name, it in types.items()}
    predicates = [f"{name}: {syntax.bounds(bounds)}" for name, bounds in asked.items() if bounds]
    scope = syntax.scope(inner["generics"]) + Scope(parameters, tuple(predicates))
    yield f"struct {name}{angled(parameters)}({', '.join(parameters)});"
    yield f"impl{angled(scope.parameters)} {bound} for {name}{angled(parameters)}{scope.where} {{"
    for item in items:
        kind, it = tagged(item["inner"])
        if kind == "assoc_type":
            yield f"    type {item['name']} = {item['name']};"
        elif kind == "assoc_const":
            yield f"    const {item['name']}: {syntax.type(it['type'])} = panic!();"
        else:
            yield f"    {stub(syntax, item)}"
    yield "}"


def stub(syntax: Syntax, item: Json) -> str:
    inner = item["inner"]["function"]
    parameters = [
        f"{'self' if name == 'self' else '_'}: {syntax.type(type_)}"
        for name, type_ in inner["sig"]["inputs"]
    ]
    result = syntax.type(inner["sig"]["output"]) if inner["sig"]["output"] else ""
    # An `impl Trait` needs a value of some type that has the trait.
    body = "std::iter::empty()" if result.startswith("impl Iterator") else "panic!()"
    scope = syntax.scope(inner["generics"])
    return function(identifier(item["name"]), scope, ", ".join(parameters), result, body)
