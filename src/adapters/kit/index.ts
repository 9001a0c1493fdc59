export { chatHistory } from '../../core/index.js';
export { BackendError, eventParser, httpClient, parseEndpoint, requestJson, withPath } from '../../http/index.js';
export { dropIfRefused, isAboutField, type Correction, type Fix, type RequestBody } from './corrections.js';
export { httpAdapter, type Protocol, type ProtocolRequest, type RequestContext } from './http-adapter.js';
export { readReply, type Decoder } from './read-reply.js';
export type { Reply } from './reply.js';
export { base64Of, callsIn, functionCall, openedWith, RAN_ON_SERVER, resultText } from './steps.js';
export { openAIRoute } from './openai-route.js';
export { dropSchemaIfRefused, openAIFormat, strictSchema, type SchemaRules } from './output.js';
