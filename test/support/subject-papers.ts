// Papers of four subjects, made of real words. No paper has the name of its subject.
import { seededRandom } from '../../src/core/metrics/random.js';

const WORDS = {
  Astronomy:
    'galaxy star planet telescope orbit comet nebula supernova redshift luminosity asteroid quasar pulsar halo dwarf solar stellar cosmic exoplanet photometry',
  Botany:
    'leaf root flower pollen seed stem orchid fern moss petal shrub herbarium seedling chlorophyll flowering genus taxonomy foliage germination grasses',
  Economics:
    'inflation wage tax market price monetary unemployment tariff bank credit fiscal export income interest recession firms labour currency debt welfare',
  Surgery:
    'patient operation incision postoperative hospital laparoscopic wound anaesthesia resection hernia suture complication bleeding graft tumour clinical catheter abdominal surgeon drainage',
};

/** Makes `count` papers for each subject. A paper has its subject in `field`, and no labels. */
export function subjectPapers(subjects, count, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, number) =>
    subjects.map((field) => {
      const words = WORDS[field].split(' ');
      const word = () => words[Math.floor(random() * words.length)];
      const sentence = () => `We show that the ${word()} of this ${word()} depends on ${word()} and ${word()}.`;
      const abstract = Array.from({ length: 3 }, sentence).join(' ');
      return {
        id: `${field}-${seed}-${number}`,
        title: `On ${word()} and ${word()} (${number})`,
        abstract,
        field,
        labels: [],
      };
    }),
  ).flat();
}
