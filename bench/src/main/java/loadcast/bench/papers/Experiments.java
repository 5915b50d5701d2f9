package loadcast.bench.papers;

import static loadcast.bench.papers.Paper.besideNaiveAndAuto;

import java.util.List;
import java.util.Map;
import loadcast.bench.papers.Paper.Claim;
import loadcast.bench.papers.Paper.Column;
import loadcast.bench.papers.Paper.Row;
import loadcast.core.UsageException;
import loadcast.core.deep.Ablation;
import loadcast.core.model.ModelKind;

/** What each paper did and published, at a size that {@code effort} multiplies. */
record Experiments(Traces traces, int effort) {
    private static final String FULL = "full";
    private static final String WHOLE = "whole-series";
    private static final String WHOLE_LABEL = "*Looks ahead:* the whole series decomposed first";

    private static final String RMSE = "test.rmse";
    private static final String MAE = "test.mae";
    private static final String R2 = "test.r2";
    private static final Column RMSE_COLUMN = new Column(RMSE, "RMSE", "load");
    private static final Column MAE_COLUMN = new Column(MAE, "MAE", "load");
    private static final Column R2_COLUMN = new Column(R2, "R²", "ratio");

    Paper of(ModelKind model) {
        return switch (model) {
            case VMWPD -> vmwpd();
            case CNN_TCAM_BIGRU -> cnnTcamBiGru();
            case SOM_ATTENTION_LSTM -> somAttentionLstm();
            case GAF_CNN_LSTM -> gafCnnLstm();
            case PLO_VMD_TCN_INFORMER -> ploVmdTcnInformer();
            default -> throw new UsageException(model.id() + " has no paper.");
        };
    }

    private Paper vmwpd() {
        int slots = Math.min(8_000, 1_500 * effort);
        String nrmse = "test.nrmse";
        String nmae = "test.nmae";
        String time = OnlineNetwork.TIME;
        return new Paper(
                ModelKind.VMWPD,
                traces.bitbrains(12_000 * effort / slots, slots),
                besideNaiveAndAuto(
                        new Row(FULL, "**`vmwpd`** at the paper's rate, 1e-5", vmwpdAt("1e-5")),
                        new Row("fast-rate", "`vmwpd` at 1e-3", vmwpdAt("1e-3")),
                        new Row("cnn", "Its network, run as the LSTMs are", online(SmallNetwork.DILATED_CNN)),
                        new Row("lstm", "LSTM, 641 weights", online(SmallNetwork.LSTM)),
                        new Row("bilstm", "BiLSTM, 721 weights", online(SmallNetwork.BILSTM))),
                List.of(
                        new Column(nrmse, "NRMSE", "ratio"),
                        new Column(nmae, "NMAE", "ratio"),
                        new Column(time, "ms a slot on ND4J", "ms/slot")),
                List.of(
                        new Claim("NRMSE against LSTM", "−32.45%", nrmse, FULL, "lstm"),
                        new Claim("NMAE against LSTM", "−54.63%", nmae, FULL, "lstm"),
                        new Claim("Time against LSTM", "−45.10%", time, "cnn", "lstm"),
                        new Claim("NRMSE against BiLSTM", "−27.37%", nrmse, FULL, "bilstm"),
                        new Claim("NMAE against BiLSTM", "−46.94%", nmae, FULL, "bilstm"),
                        new Claim("Time against BiLSTM", "−65.78%", time, "cnn", "bilstm")),
                List.of());
    }

    private static Method vmwpdAt(String rate) {
        return new LightModel(ModelKind.VMWPD, Map.of("vmwpd-learning-rate", rate));
    }

    private static Method online(SmallNetwork shape) {
        return new OnlineNetwork(shape, 1e-3f);
    }

    private Paper cnnTcamBiGru() {
        Fitted model = Fitted.of(ModelKind.CNN_TCAM_BIGRU, effort);
        String raw = "no-denoising";
        return new Paper(
                model.kind(),
                google(),
                besideNaiveAndAuto(
                        new Row(FULL, "**`cnn-tcam-bigru`**", model),
                        new Row(raw, "No denoising", model.without(Ablation.DENOISING)),
                        new Row("no-time-attention", "No time attention", model.without(Ablation.TIME_ATTENTION)),
                        new Row(
                                "no-channel-attention",
                                "No channel attention",
                                model.without(Ablation.CHANNEL_ATTENTION)),
                        new Row(WHOLE, WHOLE_LABEL, new DecomposedWhole(model))),
                List.of(RMSE_COLUMN, MAE_COLUMN, R2_COLUMN),
                List.of(
                        new Claim("R²", "0.9712, in training", R2, FULL, null),
                        new Claim("RMSE against no denoising", "", RMSE, FULL, raw),
                        new Claim("The same, looking ahead", "", RMSE, WHOLE, raw)),
                List.of());
    }

    private Paper somAttentionLstm() {
        Fitted model = Fitted.of(ModelKind.SOM_ATTENTION_LSTM, effort);
        String shortRmse = "test-720.rmse";
        return new Paper(
                model.kind(),
                google(),
                besideNaiveAndAuto(
                        new Row(FULL, "**`som-attention-lstm`**", searched(model)),
                        new Row("no-smoothing", "No smoothing", searched(model.without(Ablation.SMOOTHING))),
                        new Row("no-attention", "No attention or search", model.without(Ablation.FEATURE_ATTENTION)),
                        baseline(ModelKind.LSTM),
                        baseline(ModelKind.RNN),
                        baseline(ModelKind.CNN_GRU),
                        new Row("svr", "SVR", new Regression(new SupportVectors(1, 0.1), 4_000 * effort)),
                        new Row("gbrt", "Boosted trees", BoostedTrees.USUAL)),
                List.of(RMSE_COLUMN, MAE_COLUMN, R2_COLUMN, new Column(shortRmse, "RMSE, first 720", "load")),
                List.of(
                        new Claim("R²", "0.936, in training", R2, FULL, null),
                        new Claim("RMSE against CNN-GRU", "−2.63%", RMSE, FULL, "cnn-gru"),
                        new Claim("MAE against CNN-GRU", "−11.4%", MAE, FULL, "cnn-gru"),
                        new Claim("RMSE against CNN-GRU, first 720 slots", "−6.1%", shortRmse, FULL, "cnn-gru")),
                List.of(FULL, "lstm", "rnn", "cnn-gru", "svr", "gbrt"));
    }

    private Method searched(Fitted model) {
        return new GeneticallySearched(model, 4, 4 * effort);
    }

    private List<Split> google() {
        return traces.google(2 + effort);
    }

    private Paper gafCnnLstm() {
        Fitted model = Fitted.of(ModelKind.GAF_CNN_LSTM, effort);
        return new Paper(
                model.kind(),
                List.of(Split.testing(traces.alibaba("cpu", "memory"), 6, 2_000)),
                besideNaiveAndAuto(
                        new Row(FULL, "**`gaf-cnn-lstm`**", model),
                        new Row("images-alone", "The image channel alone", model.without(Ablation.SERIES_CHANNEL)),
                        new Row("series-alone", "The series channel alone", model.without(Ablation.IMAGE_CHANNEL)),
                        new Row("no-field", "Series in place of images", model.without(Ablation.ANGULAR_FIELD)),
                        new Row("mlp-fusion", "Fusion by a perceptron", model.without(Ablation.DIRECT_FUSION)),
                        baseline(ModelKind.LSTM_ED),
                        new Row("xgboost", "XGBoost", BoostedTrees.USUAL)),
                List.of(RMSE_COLUMN, MAE_COLUMN, R2_COLUMN),
                List.of(
                        new Claim("RMSE", "5.274", RMSE, FULL, null),
                        new Claim("MAE", "3.823", MAE, FULL, null),
                        new Claim("R²", "0.8158", R2, FULL, null),
                        new Claim("RMSE against LSTM-ED", "lower", RMSE, FULL, "lstm-ed"),
                        new Claim("RMSE against XGBoost", "lower", RMSE, FULL, "xgboost")),
                List.of());
    }

    private Paper ploVmdTcnInformer() {
        Fitted model = Fitted.of(ModelKind.PLO_VMD_TCN_INFORMER, effort);
        Series series = traces.alibaba("cpu");
        Method searched = new PolarLightsSearched(model, 2 * effort, 2_000);
        return new Paper(
                model.kind(),
                List.of(Split.testing(series, 1, series.size() / 5)),
                besideNaiveAndAuto(
                        new Row(FULL, "**`plo-vmd-tcn-informer`**", searched),
                        new Row("no-search", "With VMD, and no search", model),
                        new Row("no-vmd", "TCN-Informer alone", model.without(Ablation.VMD)),
                        baseline(ModelKind.LSTM),
                        baseline(ModelKind.BILSTM),
                        new Row(WHOLE, WHOLE_LABEL, new DecomposedWhole(model))),
                List.of(RMSE_COLUMN, MAE_COLUMN, R2_COLUMN, new Column("test.mape", "MAPE, %", "percent")),
                List.of(
                        new Claim("RMSE against a single model, here LSTM", "−24 to −28%", RMSE, FULL, "lstm"),
                        new Claim("The same, looking ahead", "", RMSE, WHOLE, "lstm"),
                        new Claim("RMSE, from adding VMD", "−7.31%", RMSE, "no-search", "no-vmd"),
                        new Claim("The same, looking ahead", "", RMSE, WHOLE, "no-vmd"),
                        new Claim("RMSE, from adding the searches", "−5.47%", RMSE, FULL, "no-search"),
                        new Claim("K found", "5", "modes", FULL, null),
                        new Claim("α found", "3,809.77", "alpha", FULL, null)),
                List.of());
    }

    private Row baseline(ModelKind kind) {
        return new Row(kind.id(), "`" + kind.id() + "`", Fitted.of(kind, effort));
    }
}
