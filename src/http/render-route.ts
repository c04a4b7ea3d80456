import { Type } from '@sinclair/typebox';
import { PictureOptions } from '../core/paper/picture.js';
import type { Service } from '../runtime/service.js';
import { disconnectSignal, type Intake } from './intake.js';
import { PAPER_ERRORS } from './paper-routes.js';
import { type App, content, File } from './route.js';
import { query } from './validation.js';

const PNG = 'image/png';
const NUMBER = '[0-9]{1,9}(\\.[0-9]{1,20})?';

function parseBox(text: string): PictureOptions['box'] {
  const [x, y, width, height] = text.split(',').map(Number);
  return { x, y, width, height };
}

export function addRenderRoute(app: App, { dispatcher }: Service, intake: Intake): void {
  app.post(
    '/render',
    {
      schema: {
        summary: 'A page of a PDF, or a box on it, as a picture',
        operationId: 'render',
        tags: ['papers'],
        querystring: query({
          ...PictureOptions.properties,
          box: Type.Optional(
            Type.String({
              pattern: `^-?${NUMBER},-?${NUMBER},${NUMBER},${NUMBER}$`,
              title: 'x,y,width,height in points, as in 72,100,200,150.5',
              description: 'x,y,width,height, in points from the top left of the upright page.',
            }),
          ),
        }),
        response: { 200: { description: 'The picture.', ...content({ [PNG]: File }) } },
      },
      config: {
        streams: { 'multipart/form-data': Type.Object({ file: File }), 'application/pdf': File },
        errors: PAPER_ERRORS.filter((code) => code !== 'not_found' && code !== 'pdf_no_text'),
      },
    },
    async (request, reply) => {
      const png = await intake.upload(request, (upload) => {
        const { box, ...options } = request.query;
        const picture = { ...options, box: box === undefined ? undefined : parseBox(box) };
        return dispatcher.render(upload, picture, disconnectSignal(request.raw.socket));
      });
      return reply.type(PNG).send(png);
    },
  );
}
