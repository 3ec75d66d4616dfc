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

type Store = import("../store.js").Store;
type Editor = import("../editor.js").Editor;
type Plane = import("../plane.js").Plane;
type Tooltip = import("../tooltip.js").Tooltip;
type Viewport = import("../paint.js").Viewport;
