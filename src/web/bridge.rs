//! How `core` calls `engine`. The modules share no memory, so each call and each answer crosses as JSON.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::document::Edit;
use crate::engine::{Comments, Dialect, Syntax};

#[derive(Serialize, Deserialize)]
enum Call<'a> {
    /// Answers with an id for the two calls below.
    Compile {
        schema: Cow<'a, Value>,
        dialect: Dialect,
    },
    Validate {
        schema_id: u32,
        value: Cow<'a, Value>,
    },
    Release {
        schema_id: u32,
    },
    Parse {
        text: Cow<'a, str>,
        syntax: Syntax,
    },
    Patch {
        text: Cow<'a, str>,
        edits: Cow<'a, [Edit]>,
        comments: Comments,
    },
}

#[cfg(feature = "core")]
pub mod client {
    use serde::de::DeserializeOwned;
    use wasm_bindgen::prelude::*;

    use super::{Call, Comments, Cow, Dialect, Edit, Syntax, Value};
    use crate::engine::{Crashed, Engine, Parsed, PatchError, SchemaError, TextError, Validator, Violation};

    #[wasm_bindgen]
    extern "C" {
        /// An object with the `answer` that `engine` exports.
        #[derive(Clone)]
        pub type RemoteEngine;

        #[wasm_bindgen(method, catch)]
        fn answer(this: &RemoteEngine, call: &[u8]) -> Result<Vec<u8>, JsValue>;
    }

    impl RemoteEngine {
        fn send<T: DeserializeOwned>(&self, call: &Call) -> Result<T, Crashed> {
            let call = serde_json::to_vec(call).map_err(|_| Crashed)?;
            serde_json::from_slice(&self.answer(&call).map_err(|_| Crashed)?).map_err(|_| Crashed)
        }
    }

    /// A compiled schema in the other module.
    struct RemoteSchema {
        engine: RemoteEngine,
        id: u32,
    }

    impl RemoteSchema {
        fn validate(&self, value: &Value) -> Result<Vec<Violation>, Crashed> {
            self.engine.send(&Call::Validate { schema_id: self.id, value: Cow::Borrowed(value) })?
        }
    }

    impl Drop for RemoteSchema {
        fn drop(&mut self) {
            self.engine.send::<()>(&Call::Release { schema_id: self.id }).ok();
        }
    }

    impl Engine for RemoteEngine {
        fn compile(&self, schema: &Value, dialect: Dialect) -> Result<Validator, SchemaError> {
            let id =
                self.send::<Result<u32, SchemaError>>(&Call::Compile { schema: Cow::Borrowed(schema), dialect })??;
            let schema = RemoteSchema { engine: self.clone(), id };
            Ok(Box::new(move |value| schema.validate(value)))
        }

        fn parse_as(&self, text: &str, syntax: Syntax) -> Result<Parsed, TextError> {
            self.send(&Call::Parse { text: text.into(), syntax })?
        }

        fn patch(&self, text: &str, edits: &[Edit], comments: Comments) -> Result<String, PatchError> {
            self.send(&Call::Patch { text: text.into(), edits: edits.into(), comments })?
        }
    }
}

#[cfg(feature = "engine")]
mod server {
    use std::cell::{Cell, RefCell};
    use std::collections::BTreeMap;

    use serde_json::{from_slice, to_vec};
    use wasm_bindgen::prelude::*;

    use super::Call;
    use crate::engine::{Crashed, Engine, Local, Validator};

    thread_local! {
        static SCHEMAS: RefCell<BTreeMap<u32, Validator>> = RefCell::default();
        static LAST_ID: Cell<u32> = const { Cell::new(0) };
    }

    fn keep(validator: Validator) -> u32 {
        let id = LAST_ID.get() + 1;
        LAST_ID.set(id);
        SCHEMAS.with_borrow_mut(|schemas| schemas.insert(id, validator));
        id
    }

    /// The shell calls this one itself, with a dropped file.
    #[wasm_bindgen]
    pub fn decode(bytes: &[u8]) -> Result<String, JsError> {
        Ok(crate::engine::decode(bytes)?.into_owned())
    }

    #[wasm_bindgen]
    pub fn answer(call: &[u8]) -> Result<Vec<u8>, JsError> {
        Ok(match from_slice(call)? {
            Call::Compile { schema, dialect } => to_vec(&Local.compile(&schema, dialect).map(keep)),
            Call::Validate { schema_id, value } => {
                to_vec(&SCHEMAS.with_borrow(|schemas| schemas.get(&schema_id).ok_or(Crashed)?(&value)))
            }
            Call::Release { schema_id } => {
                SCHEMAS.with_borrow_mut(|schemas| schemas.remove(&schema_id));
                to_vec(&())
            }
            Call::Parse { text, syntax } => to_vec(&Local.parse_as(&text, syntax)),
            Call::Patch { text, edits, comments } => to_vec(&Local.patch(&text, &edits, comments)),
        }?)
    }
}
