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
