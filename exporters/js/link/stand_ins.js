// A stand-in for a host that tapes its answers at the cost of one call, since every character has one.

const standInClasses = new WeakMap(); // by a chart's tables

function askedRows(tables) {
    return [...Object.values(tables.queries), ...tables.states[0].variables.filter((each) => each.game)];
}

// Each member has code of its own, so that the browser can inline the host's.
function standInClass(tables) {
    const rows = askedRows(tables);
    const members = rows.map((row, index) => {
        const name = `[${JSON.stringify(row.name)}]`;
        const checked = `asAnswer(tables, answer, ${JSON.stringify(row.type)}) ?? WRONG`;
        const isNumber = row.type === "int" || row.type === "float";
        const kept = row.type === "bool" ? "!!answer" : isNumber ? `typeof answer === "number" ? answer : ${checked}` : checked;
        return `${row.game ? `get ${name}()` : `${name}(...given)`} {
            const answer = this.$host${name}${row.game ? "" : "(...given)"};
            this.$${index}.push(${kept});
            return answer;
        }`;
    });
    const lists = rows.map((row, index) => `this.$${index} = answers[${JSON.stringify(row.id)}];`);
    const source = `return class { constructor(host, answers) { this.$host = host; ${lists.join(" ")} } ${members.join(" ")} }`;
    try {
        return new Function("tables", "asAnswer", "WRONG", source)(tables, asAnswer, WRONG);
    } catch {
        return null; // The page's security policy forbids it, so the engine's slower stand-in is used.
    }
}

function tapingStandIn(m, answers) {
    if (!standInClasses.has(m.tables)) standInClasses.set(m.tables, standInClass(m.tables));
    const StandIn = standInClasses.get(m.tables);
    return StandIn && new StandIn(m.host, answers);
}
