// What charts call as they are loaded.

// Every version of the runtime must have this function.
function requireVersion(version, key) {
    if (version !== VERSION) {
        throw new Error(
            `${key}.js and its runtime were exported by different versions of Cuechart. ` +
            "Export every chart in that folder again.",
        );
    }
}

// For the live link, by key. A module that is imported again leaves the class that the game holds.
const chartClasses = new Map();

function addChartClass(chartClass) {
    const {key} = chartClass._tables;
    if (!chartClasses.has(key)) chartClasses.set(key, chartClass);
}

const projects = new Map(); // by the key of a chart

function addProject(keys, events, formerNames) {
    for (const key of keys) projects.set(key, {events, formerNames});
}

// The chart's own names take precedence. If its project is not listed, no event counts as unknown.
function addProjectEvents(tables) {
    const {events, formerNames} = projects.get(tables.key) ?? {events: ["*"], formerNames: []};
    for (const name of events) {
        if (!tables.formerNames[name]) tables.knownEvents[name] = true;
    }
    for (const [name, present] of formerNames) {
        if (!tables.knownEvents[name] && !tables.formerNames[name]) tables.formerNames[name] = present;
    }
}
