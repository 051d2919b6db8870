import { Html } from "./html.ts";

export const PAGE_STYLE = new Html(`
:root { color-scheme: light dark; --line: light-dark(#d8dce3, #363c47); --soft: light-dark(#565f6e, #a3acba);
  --bad: light-dark(#b3261e, #ff9d95); --panel: light-dark(#f5f6f8, #1d2129); }
body { font: 15px/1.5 system-ui, sans-serif; margin: 0 auto; padding: 1.5rem; max-width: 92rem;
  background: light-dark(#fff, #14171c); }
h1 { margin: 0 0 1rem; font-size: 1.6rem; }
h2 { margin: 2.2rem 0 .6rem; font-size: 1.2rem; overflow-wrap: anywhere; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .4rem .9rem; text-align: right; border-bottom: 1px solid var(--line); white-space: nowrap; }
tr > :first-child { text-align: left; padding-left: 0; }
details { border-top: 1px solid var(--line); }
summary { padding: .6rem 0; cursor: pointer; }
summary span, figcaption, .soft { color: var(--soft); }
summary .bad, .bad { color: var(--bad); }
pre { background: var(--panel); padding: .8rem; border-radius: 6px; white-space: pre-wrap; overflow-wrap: anywhere; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(max(20rem, 40%), 100%), 1fr)); gap: 1rem; margin: 0 0 1.5rem; }
h3 { margin: 1.4rem 0 .1rem; font-size: 1rem; overflow-wrap: anywhere; }
h3 + p { margin: 0 0 .6rem; overflow-wrap: anywhere; }
figure { margin: 0; min-width: 0; align-self: end; }
figcaption { font-size: .85rem; padding-bottom: .3rem; overflow-wrap: anywhere; }
img, .none { display: block; width: 100%; aspect-ratio: 1440 / 900; object-fit: contain; object-position: top;
  box-sizing: border-box; border: 1px solid var(--line); border-radius: 6px; }
details details { border: 0; margin: -1.2rem 0 1rem; }
.none { display: grid; place-items: center; background: var(--panel); color: var(--soft); }
`);
