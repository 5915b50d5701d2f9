/**
 * The online model of "Virtual Machine Workload Prediction Algorithm Based on Dilated Convolutional Neural Network", by
 * Liu, Tian and Guo. Equation numbers are that paper's. Start at {@link loadcast.core.model.vmwpd.Vmwpd}.
 */
@NullMarked
package loadcast.core.model.vmwpd;

import org.jspecify.annotations.NullMarked;
