import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { answerApproval, openPage, settledReplies, shown, startExample } from '../support/backend-page.js';
import { launchBrowser } from '../support/browser.js';
import { MODULE_SCRIPT, say, serveWidget } from '../support/widget-site.js';
import { ollama, startLlamaServer, startOllama } from './servers.js';

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const SERVERS = [
  { name: 'llama-server', start: startLlamaServer, isInstalled: true, broken: 'tiny-garbled' },
  { name: 'Ollama', start: startOllama, isInstalled: Boolean(ollama), broken: 'tiny-stuck' },
];

for (const { name, start, isInstalled, broken } of SERVERS) {
  describe.runIf(isInstalled)(name, () => {
    let server;
    beforeAll(async () => {
      server = await start();
    });
    afterAll(() => server?.stop());

    /** The page is on another origin than the model server, so every request goes through CORS. */
    async function open(backend, model, firstAgent = '') {
      const site = await serveWidget(`${MODULE_SCRIPT}
        <agent-roundtable backend="${backend}" endpoint="${server.endpoint}" model="${model}" persist="pricing">
          <chat-agent name="Ada" instructions="Argue for the plan." ${firstAgent}></chat-agent>
          <chat-agent name="Brook" instructions="Find what could go wrong." model="tiny-think"></chat-agent>
          <chat-agent name="Cy" instructions="Weigh it up."></chat-agent>
        </agent-roundtable>`);
      onTestFinished(site.close);
      return openPage(browser, site.url);
    }

    describe.each(['openai', 'openai-responses', 'anthropic'])('as backend="%s"', (backend) => {
      it('three agents take six turns in two rounds, with Markdown, reasoning and usage', async () => {
        const page = await open(backend, 'tiny-markdown');
        await say(page, 'Plan a picnic');
        for (let turn = 1; turn < 6; turn++) {
          await settledReplies(page, turn);
          await page.getByRole('button', { name: /next turn/i }).click();
        }
        const replies = await settledReplies(page, 6);
        expect(replies.map(({ name, round, status }) => `${name} ${round} ${status}`)).toEqual(
          ['Ada 1', 'Brook 1', 'Cy 1', 'Ada 2', 'Brook 2', 'Cy 2'].map((turn) => `${turn} complete`),
        );
        expect(replies[4].text).toBe('The answer is **42**.');
        expect(replies[4].reasoning.trim()).toBe('Six sevens: 6 × 7 = 42 🤔');
        expect(replies[5].usage.outputTokens).toBe(72);
        expect(replies[5].usage.inputTokens).toBeGreaterThan(replies[2].usage.inputTokens);
        await page.getByRole('heading', { name: 'Café plan ☕' }).last().waitFor();
        await shown(page, 'Grüße, naïve 世界!');
      });

      it('Stop in mid-reply keeps the text and frees the server for the next agent', async () => {
        const page = await open(backend, 'tiny-endless', 'max-tokens="30000"');
        await say(page, 'Go on');
        await shown(page, 'And on it goes');
        await page.locator('[part~="stop"]').click();
        expect(await settledReplies(page, 1)).toMatchObject([
          { status: 'stopped', text: expect.stringContaining('And on it goes') },
        ]);
        await page.getByRole('button', { name: /skip/i }).click();
        await say(page, 'Next');
        expect((await settledReplies(page, 2))[1]).toMatchObject({ name: 'Brook', status: 'complete' });
      });

      it('a token limit is reported as a cut-off', async () => {
        const page = await open(backend, 'tiny-endless', 'max-tokens="20"');
        await say(page, 'Go on');
        expect(await settledReplies(page, 1)).toMatchObject([{ status: 'complete', cutOff: 'length' }]);
      });

      it("the model calls the page's tool and answers from its result", async () => {
        const page = await open(backend, 'tiny-tool');
        await page.evaluate(() => {
          const parameters = { type: 'object', properties: { city: { type: 'string' }, unit: { type: 'string' } } };
          const tool = {
            name: 'get_weather',
            description: 'Weather.',
            parameters,
            run: ({ city }) => `Sun in ${city}`,
          };
          document.querySelector('agent-roundtable').store.configure({ tools: [tool] });
        });
        await say(page, 'Weather?');
        await answerApproval(page, true);
        expect((await settledReplies(page, 1))[0]).toMatchObject({
          status: 'complete',
          parts: [{ state: 'done', output: 'Sun in Zürich' }, { text: 'It is 21 °C and sunny in Zürich.' }],
        });
      });

      it('a reply that has to fit a schema becomes a value', async () => {
        const output = { type: 'object', properties: { choice: { enum: ['yes', 'no'] } }, required: ['choice'] };
        const page = await open(backend, 'tiny-json', `output='${JSON.stringify(output)}'`);
        await say(page, 'Ship on Friday?');
        expect(await settledReplies(page, 1)).toMatchObject([{ status: 'complete', output: { choice: 'no' } }]);
      });

      it('three agents vote, and rank each other’s answers', async () => {
        const page = await open(backend, 'tiny-no');
        const decide = (models, options) =>
          page.evaluate(
            ([models, options]) => {
              const { store } = document.querySelector('agent-roundtable');
              for (const [seat, { id }] of store.$agents.get().entries())
                store.updateAgent(id, { model: models[seat] });
              return store.decide('Ship on Friday?', { options });
            },
            [models, options],
          );
        const vote = await decide(['tiny-yes', 'tiny-no', 'tiny-no'], ['yes', 'no']);
        expect(vote).toMatchObject({ choice: 'no', dissent: ['ada'], requests: 6 });
        const { ballots } = await decide(Array(3).fill('tiny-ranking'));
        expect(ballots.map(({ ranking }) => ranking?.length)).toEqual([2, 2, 2]);
      });

      it('its models are listed', async () => {
        const page = await open(backend, 'tiny-markdown');
        const models = await page.evaluate(() =>
          document.querySelector('agent-roundtable').store.$settings.get().adapter.listModels(),
        );
        expect(models).toContainEqual(expect.stringMatching(/^tiny-think/));
      });

      it('an unknown model is named on screen', async () => {
        const page = await open(backend, 'no-such-model');
        await say(page, 'Hello');
        await page
          .getByText(/no-such-model' not found\. Check the endpoint and the model/)
          .first()
          .waitFor();
      });
    });

    it('enforces a schema on a model that would not keep to it', async () => {
      const output = { type: 'object', properties: { choice: { enum: ['maybe'] } }, required: ['choice'] };
      const page = await open('openai', 'tiny-json', `max-tokens="500" output='${JSON.stringify(output)}'`);
      await say(page, 'Ship on Friday?');
      expect(await settledReplies(page, 1)).toMatchObject([{ status: 'complete', output: { choice: 'maybe' } }]);
    });

    it('a stream that breaks keeps its text and fails', async () => {
      const page = await open('openai', broken);
      await say(page, 'Hello');
      expect(await settledReplies(page, 1)).toMatchObject([
        { status: 'error', text: expect.stringMatching(/^(All fine|la la)/) },
      ]);
    });

    it('answers through the AI SDK example', async () => {
      const page = await openPage(
        browser,
        await startExample('ai-sdk', { MODEL_URL: server.endpoint, MODEL: 'tiny-tool' }),
      );
      await say(page, 'Weather?');
      await answerApproval(page, true);
      const [reply] = await settledReplies(page, 1);
      expect(reply).toMatchObject({ status: 'complete', text: 'It is 21 °C and sunny in Zürich.' });
      expect(reply.usage.outputTokens).toBe(34 + 12);
    });
  });
}
