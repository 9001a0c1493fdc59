import ts from 'typescript';

/** Files that read or write a format of their own, often through generic code that types cannot follow. */
const FORMAT_FILE = /\/(adapters|storage|server|sync|transfer)\/|strings\.ts$/;
const SERIALISES = /\bJSON\.(parse|stringify)\b|\.json\(|\bpostMessage\b/;

const { Any, Unknown, NonPrimitive, Object: ObjectType } = ts.TypeFlags;

/**
 * The property names that nothing but the package's own code can see, most used first, and all the names in use.
 * One name is judged as a whole, so a single doubtful use keeps it everywhere. A name is kept when it
 * - can be reached from what `entries` export,
 * - is declared by the DOM, the language or a dependency, or by a subclass of theirs,
 * - is written in a string, bound in a template, or belongs to an asserted type or to an object read by a computed key,
 * - belongs to a value that passes to or from a type which does not know it, as with `JSON.stringify`,
 * - or names plain data in a file that handles a stored or wire format.
 */
export function internalNames(entries) {
  const { compilerOptions } = ts.readConfigFile('tsconfig.json', ts.sys.readFile).config;
  const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, types: [] }, '.');
  const program = ts.createProgram(entries, options);
  const checker = program.getTypeChecker();
  const isOurs = (node) => !node.getSourceFile().isDeclarationFile;
  const typeOf = (symbol) => checker.getTypeOfSymbol(symbol);
  const kept = new Set();
  const uses = new Map();

  const ourProperties = (type) => type.getProperties().filter(({ declarations }) => declarations?.some(isOurs) ?? true);
  const signatures = (type) => [...type.getCallSignatures(), ...type.getConstructSignatures()];
  const isForeign = (type) => type.symbol?.declarations?.every((node) => !isOurs(node));
  const typeArguments = (type) => (type.objectFlags & ts.ObjectFlags.Reference ? checker.getTypeArguments(type) : []);
  const members = (type) => (type.isUnionOrIntersection() ? type.types.flatMap(members) : [type]);

  const exposed = new Set();
  /** Keeps every name that can be reached from a value of this type. */
  function expose(type) {
    if (!type || exposed.has(type)) return;
    exposed.add(type);
    if (type.isUnionOrIntersection()) return type.types.forEach(expose);
    if (!(type.flags & ObjectType)) return expose(checker.getBaseConstraintOfType(type));
    [...typeArguments(type), ...(type.aliasTypeArguments ?? [])].forEach(expose);
    for (const { name } of type.getProperties()) kept.add(name);
    if (isForeign(type) && !(type.objectFlags & ts.ObjectFlags.Anonymous)) return;
    for (const property of ourProperties(type)) if (!property.name.startsWith('#')) expose(typeOf(property));
    for (const { type: value } of checker.getIndexInfosOfType(type)) expose(value);
    for (const signature of signatures(type)) {
      [signature.getReturnType(), ...signature.parameters.map(typeOf)].forEach(expose);
    }
  }

  const keepOwnNames = (type) => members(type).forEach((each) => each.getProperties().forEach((p) => kept.add(p.name)));
  const isOpaque = (type) => type.flags & (Any | Unknown | NonPrimitive) || checker.isEmptyAnonymousObjectType(type);

  const flows = new Set();
  /** Follows a value of type `from` into a place of type `to`, and keeps the names that `to` loses sight of. */
  function flow(from, to) {
    const pair = `${from.id} ${to.id}`;
    if (from === to || flows.has(pair)) return;
    flows.add(pair);
    if (isOpaque(to)) return expose(from);
    if (from.flags & (Any | Unknown | NonPrimitive)) return expose(to);
    const objects = (type) => members(type).filter((each) => each.flags & ObjectType || isOpaque(each));
    if (from.isUnionOrIntersection() || to.isUnionOrIntersection()) {
      for (const source of objects(from)) for (const target of objects(to)) flow(source, target);
    } else if (from.flags & to.flags & ObjectType) flowInside(from, to);
  }

  function flowInside(from, to) {
    const [given, wanted] = [typeArguments(from), typeArguments(to)];
    if (isForeign(to)) given.forEach((type, index) => wanted.length && flow(type, wanted[index] ?? wanted[0]));
    const anyValue = to.getStringIndexType();
    if (anyValue) keepOwnNames(from);
    if (from.getStringIndexType()) keepOwnNames(to);
    for (const property of ourProperties(from)) {
      const target = to.getProperty(property.name);
      if (target || anyValue) flow(typeOf(property), target ? typeOf(target) : anyValue);
    }
    const [[source], [target]] = [from.getCallSignatures(), to.getCallSignatures()];
    if (source && target) flow(source.getReturnType(), target.getReturnType());
  }

  function isClassMember(name) {
    const { parent } = name;
    const symbol = ts.isBindingElement(parent)
      ? checker.getTypeAtLocation(parent.parent).getProperty(name.text)
      : checker.getSymbolAtLocation(name);
    return symbol?.declarations?.every(
      (node) => ts.isClassLike(node.parent) || ts.isParameterPropertyDeclaration(node, node.parent),
    );
  }

  /** Whether an assertion says more than that the value is there. */
  function changesType(assertion) {
    const before = checker.getNonNullableType(checker.getTypeAtLocation(assertion.expression));
    return !ts.isConstTypeReference(assertion.type) && before !== checker.getTypeAtLocation(assertion);
  }

  function readProperty(name, inFormatFile) {
    uses.set(name.text, (uses.get(name.text) ?? 0) + 1);
    const { parent } = name;
    const type = checker.getNonNullableType(checker.getTypeAtLocation(name));
    if (inFormatFile && signatures(type).length === 0 && !isClassMember(name)) kept.add(name.text);
    if (name.getSourceFile().fileName.endsWith('strings.ts')) kept.add(name.text);
    if (ts.isPropertyAccessExpression(parent) || ts.isBindingElement(parent)) {
      const owner = checker.getTypeAtLocation(parent.expression ?? parent.parent);
      if (!members(checker.getApparentType(checker.getNonNullableType(owner))).some((t) => t.getProperty(name.text)))
        kept.add(name.text);
    }
  }

  function read(node, inFormatFile) {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return;
    if (isPropertyName(node)) readProperty(node, inFormatFile);
    if (ts.isStringLiteralLike(node) && !ts.isLiteralTypeNode(node.parent)) kept.add(node.text);
    if (ts.isTemplateLiteralToken(node)) for (const [, name] of node.text.matchAll(/\.(\w+)=/g)) kept.add(name);
    if (ts.isForInStatement(node) || ts.isElementAccessExpression(node)) {
      keepOwnNames(checker.getApparentType(checker.getTypeAtLocation(node.expression)));
    }
    if (ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.KeyOfKeyword) {
      keepOwnNames(checker.getTypeAtLocation(node.type));
    }
    // A dependency's minified members are not in its types, and a short name could meet one.
    if (ts.isClassLike(node) && checker.getTypeAtLocation(node).getProperties().some(isInherited)) {
      keepOwnNames(checker.getTypeAtLocation(node));
    }
    // What is asserted was not followed here, and may have been made by another copy of the package.
    if (ts.isAsExpression(node) && changesType(node)) keepOwnNames(checker.getTypeAtLocation(node));
    if (ts.isExpression(node)) {
      const place = checker.getContextualType(node);
      if (place && !isDestructured(node)) flow(checker.getTypeAtLocation(node), place);
    }
    ts.forEachChild(node, (child) => void read(child, inFormatFile));
  }
  const isInherited = ({ declarations }) => declarations?.some((node) => !isOurs(node));

  function keepDeclared(node) {
    if (node.name && !ts.isParameter(node)) kept.add(node.name.text);
    ts.forEachChild(node, keepDeclared);
  }

  for (const file of program.getSourceFiles()) {
    if (isOurs(file)) read(file, FORMAT_FILE.test(file.fileName) || SERIALISES.test(file.text));
    else keepDeclared(file);
  }
  for (const entry of entries) {
    for (const symbol of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))) {
      kept.add(symbol.name);
      const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      [typeOf(target), checker.getDeclaredTypeOfSymbol(target)].forEach(expose);
    }
  }

  const used = [...uses.keys()].sort((a, b) => uses.get(b) - uses.get(a));
  return { used, internal: used.filter((name) => !kept.has(name)) };
}

function isPropertyName(node) {
  const { parent } = node;
  if (!ts.isIdentifier(node)) return false;
  if (ts.isBindingElement(parent))
    return ts.isObjectBindingPattern(parent.parent) && (parent.propertyName ?? parent.name) === node;
  const hasMember = [ts.isPropertyAccessExpression, ts.isObjectLiteralElement, ts.isClassElement, ts.isTypeElement];
  return parent.name === node && hasMember.some((is) => is(parent));
}

/** A pattern offers its names as a type with `any` values, but takes its real types from the value. */
function isDestructured({ parent }) {
  if (ts.isVariableDeclaration(parent)) return !parent.type && ts.isBindingPattern(parent.name);
  return ts.isExpression(parent) && !ts.isCallOrNewExpression(parent) && isDestructured(parent);
}
