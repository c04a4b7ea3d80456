// Generates texts that are not papers, or that name no subject. The word lists are model-written.
import { join } from 'node:path';
import { type Random, seededRandom } from '#src/core/metrics/random.js';
import { readRecords } from '../sources.js';

/** Typical words for each kind of everyday text that a crawler finds among papers. */
const EVERYDAY_TEXTS = {
  invoice: `invoice number date due total subtotal amount payable payment paid terms net days vat tax quantity qty unit price
    item description bill billing ship shipping customer account bank iban swift bic transfer order receipt balance discount
    thank business ltd inc llc gmbh usd eur reference remit cheque credit card supplies delivery services hours rate`,
  site: `cookies cookie accept reject privacy policy terms use website site browser javascript enable enabled sign log login
    password account subscribe newsletter home menu search contact page found error sorry requested access denied forbidden
    click continue settings preferences consent partners please try again later verify human loading skip content cart`,
  letter: `dear sir madam hi hello regards sincerely best wishes thanks thank please attached meeting tomorrow today monday
    tuesday wednesday thursday friday next week let know call schedule sorry forward hearing reply email sent phone office
    lunch team reminder hope well kindly confirm available morning afternoon weekend birthday party`,
  recipe: `cup cups tablespoon tablespoons teaspoon salt pepper butter flour sugar eggs milk oven preheat bake minutes stir
    mix bowl pan add chop chopped onion garlic serve serves simmer boil whisk olive oil cream cheese golden taste dough`,
  shop: `buy sale off free shipping today offer deal price cheap save shop now limited stock returns guarantee gift size
    colour black white brand customers reviews stars love great perfect order basket checkout voucher bargain`,
  travel: `hotel room rooms guests booking book night nights check breakfast pool beach airport flight ticket seat gate
    departure arrival passenger luggage parking wifi minutes walk restaurant stay holiday bedroom kitchen apartment rent`,
  sport: `match game goal goals scored score win won lost season league team coach striker half minute penalty fans
    stadium cup final saturday sunday victory defeat points players captain championship said told last night`,
  contract: `agreement party parties hereby herein shall tenant landlord premises signature signed date witness lease notice
    terminate applicant name address please complete form tick box print return enclosed declare office use`,
  vacancy: `job apply applicants salary benefits hiring experience skills candidate position full time remote resume cv
    employer responsibilities required join team opportunity deadline references available request`,
  placeholder: `lorem ipsum dolor sit amet consectetur adipiscing elit sed eiusmod tempor incididunt labore dolore magna
    aliqua enim minim veniam quis nostrud ullamco laboris nisi aliquip commodo duis aute`,
};

const STREET_WORDS = `street st road rd avenue ave lane drive boulevard way place square court suite floor building room
  apt box po north south east west nw main high park hill church station market tel fax phone email www http https com
  org edu gmail uk usa`;
const COMMON_WORDS = `hello world test thanks thank attention good morning day nice yes ok please welcome page untitled
  document draft final version copy file paper article study results introduction abstract conclusion references contents
  table figure chapter section appendix report new note notes work thing things people time year way first last next
  example sample text title author name download pdf click read volume issue number main important different general
  approach method based using used show present discussion summary overview part case problem question quick brown fox`;

type MarkedText = { text: string; spans: [start: number, end: number, field: string][] };

const wordsIn = (list: string): string[] => list.trim().split(/\s+/);

function draw(words: readonly string[], fewest: number, most: number, random: Random): string {
  const length = fewest + Math.floor(random() * (most - fewest + 1));
  return Array.from({ length }, () => words[Math.floor(random() * words.length)]).join(' ');
}

/** Real affiliations, and the names of places and people in them. */
function readAddresses(folder: string): { affiliations: string[]; names: string[] } {
  const records = readRecords(join(folder, 'references/affiliations.jsonl.gz')) as MarkedText[];
  // What follows the last institution or department is the address.
  const tails = records.map(({ text, spans }) => text.slice(Math.max(0, ...spans.map(([, end]) => end))));
  return { affiliations: records.map(({ text }) => text), names: tails.join(' ').match(/\p{Lu}\p{Ll}{2,}/gu) ?? [] };
}

/** Bags of everyday words, from a line to a page long. */
export function everydayTexts(folder: string): string[] {
  const random = seededRandom(1);
  const { names } = readAddresses(folder);
  return Object.values(EVERYDAY_TEXTS).flatMap((list) =>
    Array.from({ length: 150 }, () => `${draw(wordsIn(list), 4, 50, random)} ${draw(names, 0, 5, random)}`),
  );
}

/** The author lists of the training references. */
function readAuthorLists(folder: string): string[] {
  const records = readRecords(join(folder, 'references/train.jsonl.gz')) as MarkedText[];
  return records.flatMap(({ text, spans }) =>
    spans.filter(([, , field]) => field === 'author').map(([start, end]) => text.slice(start, end)),
  );
}

/** Texts that name no subject: addresses, names, and a few common words. */
export function subjectlessTexts(folder: string): string[] {
  const random = seededRandom(2);
  const { affiliations, names } = readAddresses(folder);
  return [
    ...affiliations,
    ...readAuthorLists(folder).filter((_, i) => i % 2 === 0),
    ...Array.from({ length: 1500 }, () => `${draw(wordsIn(STREET_WORDS), 1, 3, random)} ${draw(names, 0, 3, random)}`),
    ...Array.from({ length: 3000 }, () => draw(wordsIn(COMMON_WORDS), 1, 4, random)),
  ];
}
