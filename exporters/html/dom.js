// Builds elements. A string is always added as text, so nothing that a designer wrote can be markup.

const byId = (id) => document.getElementById(id);

function make(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

const button = (label, onclick) => make("button", {onclick}, label);
const row = (...children) => make("div", {className: "row"}, ...children);

function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
}

function shown(value) {
    if (Array.isArray(value)) return value.join(", ") || "none";
    return typeof value === "number" ? String(Number(value.toFixed(3))) : String(value);
}

// Rebuilds an element's children only when `key` changes, so that a button stays under the finger.
function renew(element, key, build) {
    const text = JSON.stringify(key);
    if (element.builtFor === text) return;
    element.builtFor = text;
    element.replaceChildren(...build());
}

// An input for a typed value: {element, read(), write(value)}.
function valueEditor(field, onchange = null) {
    const {type, options} = field, properties = {onchange, ariaLabel: field.name, title: field.name};
    let editor;
    if (type === "set") {
        const boxes = options.map(() => make("input", {type: "checkbox"}));
        editor = {
            element: make("span", properties, ...options.map((name, i) => make("label", {}, boxes[i], name))),
            read: () => options.filter((_, i) => boxes[i].checked),
            write: (value) => boxes.forEach((box, i) => (box.checked = value.includes(options[i]))),
        };
    } else if (type === "bool") {
        const element = make("input", {...properties, type: "checkbox"});
        editor = {element, read: () => element.checked, write: (value) => (element.checked = value)};
    } else {
        const isNumber = type === "int" || type === "float";
        const element = options
            ? make("select", properties, ...options.map((name) => new Option(name, name)))
            : make("input", {...properties, type: isNumber ? "number" : "text", step: type === "int" ? 1 : "any"});
        const number = () => (type === "int" ? Math.round(element.valueAsNumber) : element.valueAsNumber) || 0;
        editor = {element, read: isNumber ? number : () => element.value, write: (value) => (element.value = value)};
    }
    editor.write(startingValue(field));
    return editor;
}

// A set's boxes have labels of their own, and labels do not nest.
const labelledEditor = (field, editor) => make(field.type === "set" ? "span" : "label", {}, field.name, editor.element);
