import { type MouseEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { KeyButton } from "./key-button.tsx";
import { useKeys } from "./use-keys.ts";

const MAX_ZOOM = 4;
const PAN_PX = 120;

interface Props {
  urls: readonly string[];
  /** More for the bar, and a line under the picture of screenshot `index`. */
  tools?: ReactNode;
  footer?: (index: number) => ReactNode;
  tone?: (index: number) => string;
}

export function Screenshots({ urls, tools, footer, tone }: Props): ReactNode {
  const [index, setIndex] = useState(0);
  /** `x` and `y` are the point to keep in the middle, as shares of the picture. */
  const [zoom, setZoom] = useState({ times: 1, x: 0.5, y: 0.5 });
  const view = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const box = view.current;
    box?.scrollTo(
      zoom.x * box.scrollWidth - box.clientWidth / 2,
      zoom.y * box.scrollHeight - box.clientHeight / 2,
    );
  }, [zoom]);

  const zoomBy = (step: number): void => {
    const box = view.current;
    if (!box) return;
    setZoom({
      times: Math.min(MAX_ZOOM, Math.max(1, zoom.times + step)),
      x: (box.scrollLeft + box.clientWidth / 2) / box.scrollWidth,
      y: (box.scrollTop + box.clientHeight / 2) / box.scrollHeight,
    });
  };
  const zoomAt = ({ currentTarget, clientX, clientY }: MouseEvent): void => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    setZoom({ times: zoom.times === 1 ? 2 : 1, x: (clientX - left) / width, y: (clientY - top) / height });
  };
  const turn = (step: number): void => setIndex((index + step + urls.length) % urls.length);

  useKeys({
    h: () => turn(-1),
    l: () => turn(1),
    "+": () => zoomBy(1),
    "-": () => zoomBy(-1),
    "Shift+ArrowLeft": () => view.current?.scrollBy(-PAN_PX, 0),
    "Shift+ArrowRight": () => view.current?.scrollBy(PAN_PX, 0),
    "Shift+ArrowUp": () => view.current?.scrollBy(0, -PAN_PX),
    "Shift+ArrowDown": () => view.current?.scrollBy(0, PAN_PX),
  });

  return (
    <section className="screenshots card" aria-label="Screenshots">
      <div className="bar">
        <div className="pager grow">
          {urls.map((url, at) => (
            <KeyButton
              key={url}
              label={`Screenshot ${at + 1}`}
              className={tone?.(at)}
              pressed={at === index}
              onClick={() => setIndex(at)}
            >
              {at + 1}
            </KeyButton>
          ))}
        </div>
        <KeyButton label="Zoom out" onClick={() => zoomBy(-1)}>
          −
        </KeyButton>
        <span className="muted">{zoom.times}×</span>
        <KeyButton label="Zoom in" onClick={() => zoomBy(1)}>
          +
        </KeyButton>
        {tools}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <div ref={view} className="picture" tabIndex={0}>
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: + and - zoom from anywhere in the view */}
        <img
          src={urls[index]}
          alt={`Screenshot ${index + 1} of ${urls.length}`}
          className={zoom.times === 1 ? "whole" : "zoomed"}
          style={{ width: `${zoom.times * 100}%` }}
          onClick={zoomAt}
        />
      </div>
      {footer?.(index)}
    </section>
  );
}
