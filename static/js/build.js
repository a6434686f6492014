// What the build wrote into index.html: its version, and where its files are.

const { files, ...facts } = JSON.parse(document.getElementById("build").textContent);

const urls = Object.entries(files).map(([name, path]) => [name, new URL(path, location).href]);

export const build = { ...facts, ...Object.fromEntries(urls) };
