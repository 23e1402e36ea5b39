from prometheus_client.parser import text_string_to_metric_families

TOKEN = "token-for-tests"
WITH_METRICS = {"KAIOI_METRICS_TOKEN": TOKEN}


async def read_metrics(client):
    """Samples by name, with any label values appended: `kaioi_refusals_total malformed`."""
    response = await client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(response.raise_for_status().text)
        for sample in family.samples
    }
