/**
 * An app in plain JavaScript, which needs no build. `pages` maps each route to the body of a template literal, which
 * `draw()` fills from the state `s`. Drawing keeps what the fields hold, by their ids, unless `draw(true)` clears them.
 */
export function plainApp(pages, script = "", state = {}) {
  const routes = Object.entries(typeof pages === "string" ? { "/": pages } : pages);
  return `<style>button, a { margin: 4px } .red { color: #c00 } .green { color: #080 } .main { background: #24c; color: #fff }
    .layer { position: fixed; top: 200px; left: 400px; padding: 20px; background: #eee } .on { outline: 2px solid }</style>
    <div id="view"></div><script>
    const s = ${JSON.stringify(state)};
    const each = (items, make) => items.map(make).join("");
    const pages = { ${routes.map(([route, html]) => `"${route}": () => \`${html.replaceAll("#{", "${")}\``).join(",")} };
    const draw = (clears) => {
      const kept = clears ? [] : [...view.querySelectorAll("input[id], select[id]")].map(({ id, value, checked }) => ({ id, value, checked }));
      view.innerHTML = pages[location.pathname]?.() ?? "";
      for (const field of kept) Object.assign(document.getElementById(field.id) ?? {}, field);
    };
    const go = (route) => { history.pushState(null, "", route); draw(); };
    addEventListener("popstate", () => draw());
    addEventListener("click", (event) => {
      const link = event.target.closest("a");
      if (link) { event.preventDefault(); go(link.href); }
    });
    ${script}
    draw();
  </script>`;
}
