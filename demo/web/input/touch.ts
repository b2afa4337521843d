import type { Vec2 } from "scree";
import type { Buttons } from "./buttons.js";

/** In CSS pixels, the drag that gives full speed. */
const reach = 40;

/** Follows one pointer at a time, from when it goes down on `element` until it is gone. */
function track(
    element: HTMLElement,
    onStart: (event: PointerEvent) => void,
    onEnd: () => void,
    onMove?: (event: PointerEvent) => void,
): void {
    let pointer: number | undefined;
    const end = (): void => {
        pointer = undefined;
        onEnd();
    };
    element.addEventListener("pointerdown", (event) => {
        if (pointer === undefined && event.button === 0) {
            pointer = event.pointerId;
            element.setPointerCapture(pointer);
            onStart(event);
        }
    });
    element.addEventListener(
        "pointermove",
        (event) => event.pointerId === pointer && onMove?.(event),
    );
    for (const type of ["pointerup", "pointercancel"] as const) {
        element.addEventListener(type, ({ pointerId }) => pointerId === pointer && end());
    }
    // A long press must not open a menu, which would also release the buttons.
    element.addEventListener("contextmenu", (event) => {
        if (pointer !== undefined) {
            event.preventDefault();
            event.stopPropagation();
        }
    });
    addEventListener("blur", end);
}

/** A stick that comes to wherever a drag starts on `stage`. It keeps `tilt` within a length of 1. */
export function listenToStick(stage: HTMLElement, stick: HTMLElement, tilt: Vec2): void {
    const knob = stick.firstElementChild as HTMLElement;
    const origin = { x: 0, y: 0 };
    const drag = (x: number, y: number): void => {
        const length = Math.max(reach, Math.hypot(x, y));
        tilt.x = x / length;
        tilt.y = y / length;
        knob.style.translate = `${tilt.x * reach}px ${tilt.y * reach}px`;
    };
    track(
        stage,
        ({ clientX, clientY }) => {
            stage.focus();
            origin.x = clientX;
            origin.y = clientY;
            stick.style.inset = `${clientY}px auto auto ${clientX}px`;
        },
        () => {
            stick.style.inset = "";
            drag(0, 0);
        },
        ({ clientX, clientY }) => drag(clientX - origin.x, clientY - origin.y),
    );
}

export function listenToPad(element: HTMLElement, buttons: Buttons, button: number): void {
    track(
        element,
        () => {
            element.classList.add("down");
            buttons.press(element.id, button);
        },
        () => {
            element.classList.remove("down");
            buttons.release(element.id);
        },
    );
}
