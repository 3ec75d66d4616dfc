// What crosses between Python and the canvas, for the JSDoc comments of every module.

// The state: `plane/scene.py` and `plane/lesson.py`

type Place = number[];
type Point = [x: number, y: number, k: number];
type Path = string[];
type View = { range: number[]; layers: string[]; title: string; present: boolean; controls: string[] };
type Data = { points: Point[]; axes: string[]; classes: string[] };
type Scene = { data: Data; learner: Record<string, number | string | boolean>; view: View; scene?: never; step?: never };
/** Each lesson adds fields, which only its controls' paths name. */
type Lesson = { scene: Scene; step: string };
type State = Scene | Lesson;

// Pictures: `drawing/wire.py` and `drawing/palette.py`

type Paths = { role: string; steps: number[]; offsets: number[]; handles?: never; sizes?: never; text?: never };
type Label = { role: string; xy: number[]; text: string; anchor: string; handles?: never; sizes?: never; steps?: never };
type Markers = { role: string; xy: number[]; sizes: number[] | null; handles: number[] | null; steps?: never; text?: never };
type Mark = Paths | Label | Markers;
type Spot = { x: number; y: number; tip: string; sets: [Path, unknown][] };
type Legend = Record<string, string>;
type Picture = {
  panels: { marks: Mark[]; footer: string; header: string; opens: boolean }[][];
  unit: number;
  range: number[];
  ticks: [place: number, label: string][][];
  axes: string[];
  description: string;
  markerScale: number;
  title: string;
  rowTitles: string[];
  headings: string[];
  legend: Legend;
  isChart: boolean;
  framed: boolean;
  spots: Spot[];
};
type PictureSize = "thumbnail" | "page" | "present";
type Style = { stroke: string; fill: string; width: number; dash: number[]; opacity: number; marker: string; size: number };

// Controls: `plane/controls.py`

type Described<Type, Details = object> = { type: Type; name: string; label: string; path: Path } & Details;
type Slider = Described<
  "slider",
  {
    limits: number[];
    reach: number[];
    step: number;
    logarithmic: boolean;
    whole: boolean;
    infinite?: { label: string; path: Path };
  }
>;
type Choice = Described<"choice", { options: { value: string; label: string }[] }>;
type Checklist = Described<
  "checklist",
  { options: { value: string; label: string; key: string; help: string; samples: string[] }[] }
>;
type Button = Described<"button", { value: unknown }>;
type Toggle = Described<"toggle">;
type TextLine = Described<"text", { longest: number }>;
type Player = Described<"player", { stops: number[]; everyMs: number; loop: boolean; zero: string }>;
type Description = Slider | Choice | Checklist | Button | Toggle | TextLine | Player;
type Control = { element: HTMLElement; refresh: (state: State, hint?: string) => void };

// Frames: `canvas/live.py` and `canvas/frames.py`

type Readout = { label: string; value: string; detail: string; opens: string };
type Note = { text: string; warning: boolean };
type Working = { head: string[]; rows: string[][] };
type Rules = {
  maxPoints: number;
  tools: boolean;
  handles: Record<string, string>;
  flat?: boolean;
  ownData?: boolean;
  snap?: number;
  emptyData: Data;
  maxCoordinate: number;
  decimals: number;
};
type PlanePart = {
  picture: Picture | null;
  roles: string[];
  classes: string[];
  present: boolean;
  snap: number;
  pictures?: number;
};
type Frame = PlanePart & {
  partial?: false;
  tools: boolean;
  rules: Partial<Rules>;
  controls: Description[];
  hints: Record<string, string>;
  readouts: Readout[];
  note: Note;
  footnote: string;
  beside?: Picture[];
  listing?: string[][];
  turns?: boolean;
  working?: Working[];
};

// Questions: `canvas/answers.py`. A lesson's outline: `canvas/lessons.py`

type Subject = { x: number; y: number; point: number | null };
type Questions = {
  frame: { canvas: string; kind: string; state: State; moving: boolean; dragging: boolean };
  probe: Subject & { canvas: string };
  tries: { kind: string; state: State; others: State[]; pressed: string };
};
type Answers = {
  frame: Frame | (PlanePart & { partial: true });
  probe: string | null;
  tries: { labels: string[]; state: State };
};
type Step = { title: string; html: string; tries: string[]; start: Lesson };
type Outline = { title: string; steps: Record<string, Step> };

/** All that the canvas needs of the page that it is on. */
type Host = {
  /** Of the state, as a Document names it. */
  kind: string;
  /** Has Python's `answer` called. */
  ask: <Name extends keyof Questions>(question: Name, body: Questions[Name]) => Promise<Answers[Name]>;
  /** A gesture has ended, or the plane has been frozen or revealed. */
  onChange?: (frozen: boolean) => void;
  /** The formula behind a readout is wanted. */
  onExplain?: (name: string) => void;
};

// Streamlit: `shell/component.py` and `shell/widgets/`

type Component<Data = unknown> = {
  data: Data;
  parentElement: ShadowRoot;
  setStateValue: (name: string, value: unknown) => void;
  setTriggerValue: (name: string, value: unknown) => void;
};
type CanvasData = {
  kind: string;
  state: State;
  others: State[];
  epoch: string | null;
  editSeen: number;
  frozen: boolean;
  drawer: number;
};

// The classes that modules hand each other

type Store = import("./store.js").Store;
type Editor = import("./editor.js").Editor;
type Plane = import("./plane.js").Plane;
type Tooltip = import("./tooltip.js").Tooltip;
type Viewport = import("./paint.js").Viewport;
