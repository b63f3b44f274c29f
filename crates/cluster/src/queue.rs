//! What a run keeps on the server: a work queue of jobs, and an object store with two models.
//!
//! Both are in the server's memory. The trainer can make them anew at any time.

use std::time::Duration;

use async_nats::jetstream::consumer::{AckPolicy, PullConsumer, pull};
use async_nats::jetstream::object_store::{self, InfoErrorKind, ObjectMetadata, ObjectStore};
use async_nats::jetstream::stream::{
    self, ConsumerError, ConsumerErrorKind, RetentionPolicy, StorageType,
};
use async_nats::jetstream::{self, Context, ErrorCode};
use futures_util::{StreamExt, TryStreamExt};
use tokio::time::timeout;

use crate::link::Link;
use crate::wire::{BEAT, Message, Order, SILENCE};

const CONSUMER: &str = "workers";
/// What a killed trainer leaves behind is dropped after this.
const LONGEST_KEPT: Duration = Duration::from_secs(24 * 3600);
/// Every thread of every worker waits for a job of its own.
const MAX_THREADS: i64 = 1 << 16;
const LARGEST_MODEL: usize = 1 << 30;
/// Jobs that are on their way to the server at once.
const IN_FLIGHT: usize = 256;
/// Chunks of a model that are asked for at once. Each must come within the client's time limit.
const CHUNKS_IN_FLIGHT: usize = 4;

type Result<T> = std::result::Result<T, async_nats::Error>;

pub struct Queue {
    link: Link,
    context: Context,
    consumer: PullConsumer,
    models: ObjectStore,
}

fn stream_name(link: &Link) -> String {
    format!("crownhead-jobs-{}", link.run)
}

fn bucket_name(link: &Link) -> String {
    format!("crownhead-models-{}", link.run)
}

/// A deleted object leaves a marker behind for good, so two names take turns.
fn model_name(round: u64) -> &'static str {
    if round.is_multiple_of(2) { "even" } else { "odd" }
}

fn is_past_the_limit(error: &ConsumerError) -> bool {
    let code = ErrorCode::CONSUMER_MAX_PENDING_ACK_EXCESS;
    matches!(error.kind(), ConsumerErrorKind::JetStream(cause) if cause.error_code() == code)
}

impl Queue {
    /// An empty queue, in place of any that the run had.
    pub async fn create(link: &Link) -> Result<Queue> {
        Queue::remove(link).await;
        let context = jetstream::new(link.client.clone());
        let jobs = context.create_stream(stream::Config {
            name: stream_name(link),
            subjects: vec![link.subject(Order::TOPIC)],
            retention: RetentionPolicy::WorkQueue,
            storage: StorageType::Memory,
            max_age: LONGEST_KEPT,
            ..Default::default()
        });
        let jobs = jobs.await?;
        let workers = |max_ack_pending| pull::Config {
            durable_name: Some(CONSUMER.to_owned()),
            ack_policy: AckPolicy::Explicit,
            ack_wait: SILENCE,
            max_waiting: MAX_THREADS,
            max_ack_pending,
            ..Default::default()
        };
        let consumer = match jobs.create_consumer(workers(MAX_THREADS)).await {
            // With 0 the server chooses: 1,000, or its own limit if that is less.
            Err(error) if is_past_the_limit(&error) => jobs.create_consumer(workers(0)).await?,
            created => created?,
        };
        let models = context.create_object_store(object_store::Config {
            bucket: bucket_name(link),
            storage: StorageType::Memory,
            max_age: LONGEST_KEPT,
            ..Default::default()
        });
        Ok(Queue { link: link.clone(), models: models.await?, consumer, context })
    }

    /// The queue that the trainer has made.
    pub async fn find(link: &Link) -> Result<Queue> {
        let context = jetstream::new(link.client.clone());
        let consumer = context.get_consumer_from_stream(CONSUMER, stream_name(link)).await?;
        let models = context.get_object_store(bucket_name(link)).await?;
        Ok(Queue { link: link.clone(), context, consumer, models })
    }

    /// There may be nothing to remove.
    pub async fn remove(link: &Link) {
        let context = jetstream::new(link.client.clone());
        let jobs = stream_name(link);
        let models = bucket_name(link);
        let _ = tokio::join!(context.delete_stream(jobs), context.delete_object_store(models));
    }

    /// Whether no job waits, and none is being played.
    pub async fn is_empty(&self) -> Result<bool> {
        let jobs = self.context.get_stream(stream_name(&self.link)).await?;
        Ok(jobs.cached_info().state.messages == 0)
    }

    pub async fn post(&self, round: u64, mut model: &[u8], orders: Vec<Vec<u8>>) -> Result<()> {
        let chunk_size = Some(self.link.part_size());
        self.models
            .put(ObjectMetadata { chunk_size, ..model_name(round).into() }, &mut model)
            .await?;
        let post = |order: Vec<u8>| async move {
            self.context.publish(self.link.subject(Order::TOPIC), order.into()).await?.await
        };
        let posted = futures_util::stream::iter(orders).map(post).buffered(IN_FLIGHT);
        Ok(posted.try_for_each(|_| std::future::ready(Ok(()))).await?)
    }

    /// The next job, if one comes within a beat.
    pub async fn take(&self) -> Result<Option<jetstream::Message>> {
        let mut batch = self.consumer.batch().max_messages(1).expires(BEAT).messages().await?;
        timeout(2 * BEAT, batch.next()).await?.transpose()
    }

    /// This round's model, or the one that has taken its place, if any. The store's own way to read
    /// it takes a consumer for 30 seconds, and a server may allow only a few.
    pub async fn model(&self, round: u64) -> Result<Option<Vec<u8>>> {
        let object = match self.models.info(model_name(round)).await {
            Err(error) if error.kind() == InfoErrorKind::NotFound => return Ok(None),
            found => found?,
        };
        let bucket = bucket_name(&self.link);
        let stream = self.context.get_stream_no_info(format!("OBJ_{bucket}")).await?;
        let subject = format!("$O.{bucket}.C.{}", object.nuid);
        let first = stream.direct_get_first_for_subject(subject).await?;
        // The store has one writer, so an object's chunks follow each other.
        let others = (first.sequence..).take(object.chunks).skip(1);
        let others = futures_util::stream::iter(others).map(|place| stream.direct_get(place));
        let mut others = others.buffered(CHUNKS_IN_FLIGHT);
        let mut bytes = first.payload.to_vec();
        while let Some(chunk) = others.try_next().await? {
            bytes.extend_from_slice(&chunk.payload);
            if bytes.len() > LARGEST_MODEL {
                return Err("it has more than 1 GiB".into());
            }
        }
        Ok(Some(bytes))
    }
}
