// The shape of screens/lessons/lessons.json. The pupil is South. A lesson's phrases are in each
// lang/*/lessons.json: lesson.NAME.title, lesson.NAME.moral, and lesson.NAME.KEY for each key it says.
//
// The page works nothing out. tests/browser/test_lesson_data.py checks every card, winner and score
// against the engine, and solves each question with all hands open: no wrong card may take more
// tricks than the right one, and in a maxim it must take fewer.

type Lesson = {
  name: string;
  group: string;
  /** The parts of the scoreboard that have not been taught yet, by their `data-show`. */
  hide?: string[];
  scenes?: LessonScene[];
  /** In place of scenes: a whole deal, played on the server with the coach. */
  deal?: Wire.Layout;
};

type LessonScene = {
  trump: Wire.Deal["trump"];
  hands: Wire.Hands;
  steps: LessonStep[];
  dealer?: Seat;
  turn_up?: string;
  turn_up_taken?: boolean;
  tricks?: Wire.Pair;
  points?: Wire.Pair;
};

type LessonStep = {
  /** A phrase's key. Alone, it is shown and waits. With a card, it asks the pupil for that card. */
  say?: string;
  /** The part of the scoreboard to mark meanwhile. */
  point?: string;
  seat?: Seat;
  /** Played from `seat`. */
  card?: string;
  /** The cards that are as right as `card`. */
  same?: string[];
  /** A phrase's key for every other legal card. */
  wrong?: Record<string, string>;
  /** Gives the trick to this seat. */
  won?: Seat;
  /** Shows the score, with `games`. */
  points?: Wire.Pair;
  /** How many North and South held, for that score. */
  honours?: number;
  games?: Wire.Games;
};
